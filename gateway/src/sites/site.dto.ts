import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsInt, IsObject, IsUrl } from 'class-validator';
import { findingsPerTask, limits } from '#domain';
import { InPath, needed, Nested, Omittable, optional, Strings, Text, WholeInQuery } from '../http/fields.js';

export class SiteParams {
  @InPath() site!: string;
}

export class TaskParams extends SiteParams {
  @InPath() id!: string;
}

export class NamedParams extends SiteParams {
  @InPath() name!: string;
}

export class Instructions {
  @Text(limits.messageCharacters) instructions!: string;
}

class ForPage extends Instructions {
  /** A page's path, "new", or "*" for the whole site. */
  @Text(500) page!: string;
}

export class NewBrief extends ForPage {
  @Text(limits.messageCharacters, optional) draft?: string;
  @Strings(limits.imagesPerBrief, 'Ids of uploaded images') images?: string[];

  @IsUrl(
    { protocols: ['http', 'https'], require_protocol: true },
    { each: true, message: 'each of videos must be an http or https link' },
  )
  @Strings(20, 'Links to embed. The server never fetches them')
  videos?: string[];
}

class PickedElement {
  @Text(2_000) selector!: string;
  @Text(10_000) html!: string;
}

export class ConsoleBrief extends ForPage {
  @Nested(PickedElement) element?: PickedElement;
}

export class NewEntry {
  @ApiProperty({
    type: Object,
    additionalProperties: true,
    description: 'By field. An image is the id of its upload',
  })
  @IsObject()
  values!: Record<string, unknown>;
}

export class Approval {
  @ApiPropertyOptional({
    type: 'integer',
    description: 'The revision that the person saw; a later one is then refused',
  })
  @Omittable()
  @IsInt()
  revision?: number;
}

export class Dispatch extends Instructions {
  @Strings(findingsPerTask, 'Ids of findings of the last check', needed) findings!: string[];
}

export class TaskWindow {
  @WholeInQuery(1, 1_000, 'How many of the newest; by default 1,000') limit = 1_000;

  @Text(200, optional) before?: string;
}

export class ImageName {
  @Text(500, optional) name?: string;
}
