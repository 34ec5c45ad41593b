import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { Allow, IsInt, Min } from 'class-validator';
import { limits } from '#domain';
import { ProjectParams } from '../http/params.js';
import { Omittable, Text } from '../http/validation.js';
import { FeatureChoice } from '../projects/project.dto.js';

const Version = (minimum: number, description: string) =>
  applyDecorators(
    ApiPropertyOptional({ type: 'integer', minimum, description }),
    Omittable(),
    Type(() => Number),
    IsInt(),
    Min(minimum),
  );

export class ItemParams extends ProjectParams {
  @ApiProperty({ example: 'ST-1' }) @Allow() key!: string;
}

export class VersionPair {
  @Version(0, 'By default the one before `to`. Against 0, everything is new') from?: number;
  @Version(1, 'By default the current one') to?: number;
}

export class PrototypeChoice extends FeatureChoice {
  @Version(1, 'By default the current one') version?: number;
}

export class NewComment {
  /** The key of a story or of a screen. */
  @Text(200) about!: string;
  @Text(limits.commentCharacters) text!: string;
}
