import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { ArrayMaxSize, ArrayNotEmpty, IsArray, IsObject, ValidateNested } from 'class-validator';
import { limits } from '#domain';
import { Omittable, OptionalId, Text } from '../http/validation.js';

class Attachment {
  /** A file's name or, without `text`, its path in the project's codebase. */
  @Text(1_000) name!: string;
  @Text(limits.messageCharacters, { required: false }) text?: string;
}

export class NewMessage {
  @Text(limits.messageCharacters) text!: string;

  @ApiPropertyOptional({
    type: [Attachment],
    description:
      "Sources for rules. One without text is read from the project's codebase, by its name as a path",
  })
  @Omittable()
  @ValidateNested()
  @IsObject({ each: true })
  @ArrayMaxSize(limits.documentsPerMessage)
  @IsArray()
  @Type(() => Attachment)
  documents?: Attachment[];
}

class Answer {
  @Text(200) id!: string;
  @Text(limits.messageCharacters) answer!: string;
}

export class FormAnswers {
  @Text(200) formId!: string;

  @ApiProperty({ type: [Answer], description: 'A question may be left out' })
  @ValidateNested()
  @IsObject({ each: true })
  @ArrayMaxSize(100)
  @ArrayNotEmpty()
  @IsArray()
  @Type(() => Answer)
  answers!: Answer[];
}

export class ManualOffer {
  @Text(200) toAgent!: string;
  @Text(200, { required: false }) fromAgent?: string;
  @OptionalId("The event id of an artifact's current version") artifactId?: string;
  @Text(10_000, { required: false }) summary?: string;

  // For the web designer. `page` is as in a brief, and by default "new".
  @Text(200, { required: false }) site?: string;
  @Text(200, { required: false }) screen?: string;
  @Text(500, { required: false }) page?: string;
}

export class Denial {
  @Text(limits.messageCharacters) reason!: string;
}
