import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import {
  Allow,
  ArrayMaxSize,
  ArrayNotEmpty,
  IsArray,
  IsInt,
  IsObject,
  IsString,
  IsUrl,
  Max,
  Min,
  ValidateNested,
} from 'class-validator';
import { findingsPerTask, limits } from '#domain';
import { Omittable, Text } from '../http/validation.js';

const Strings = (maxItems: number, description: string, required = false) =>
  applyDecorators(
    ApiProperty({ type: [String], maxItems, description, required }),
    IsArray(),
    ArrayMaxSize(maxItems),
    IsString({ each: true }),
    required ? ArrayNotEmpty() : Omittable(),
  );

export class SiteParams {
  @ApiProperty() @Allow() site!: string;
}

export class TaskParams extends SiteParams {
  @ApiProperty() @Allow() id!: string;
}

export class NamedParams extends SiteParams {
  @ApiProperty() @Allow() name!: string;
}

export class Instructions {
  @Text(limits.messageCharacters) instructions!: string;
}

class ForPage extends Instructions {
  /** A page's path, "new", or "*" for the whole site. */
  @Text(500) page!: string;
}

export class NewBrief extends ForPage {
  @Text(limits.messageCharacters, { required: false }) draft?: string;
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
  @ApiPropertyOptional({ type: PickedElement })
  @Omittable()
  @ValidateNested()
  @IsObject()
  @Type(() => PickedElement)
  element?: PickedElement;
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
  @Strings(findingsPerTask, 'Ids of findings of the last check', true) findings!: string[];
}

export class TaskWindow {
  @ApiPropertyOptional({
    type: 'integer',
    minimum: 1,
    maximum: 1_000,
    description: 'How many of the newest; by default 1,000',
  })
  @Max(1_000)
  @Min(1)
  @IsInt()
  @Type(() => Number)
  limit = 1_000;

  @Text(200, { required: false }) before?: string;
}

export class ImageName {
  @Text(500, { required: false }) name?: string;
}
