import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { IsNumber, IsString, Matches, Max, Min } from 'class-validator';
import { Omittable, optional, OptionalId, Text, Whole } from '../http/fields.js';

const longestName = 200;

const Budget = () =>
  applyDecorators(
    ApiPropertyOptional({
      type: Number,
      minimum: 0,
      maximum: 1_000_000,
      description: 'A new project has 10',
    }),
    Omittable(),
    IsNumber({}, { message: '$property must be a number' }),
    Min(0),
    Max(1_000_000),
  );

export class NewProject {
  @Text(longestName) name!: string;

  @ApiPropertyOptional({ description: 'The language of its artifacts; by default en', example: 'pt-BR' })
  @Omittable()
  @Matches(/^[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}$/i, { message: 'language must be a tag such as en or pt-BR' })
  language?: string;

  @Budget() budgetUsd?: number;

  @ApiPropertyOptional({ description: 'The id of a declared codebase' })
  @Omittable()
  @IsString()
  codebase?: string;
}

export class ProjectChange {
  @Text(longestName, optional) name?: string;
  @Budget() budgetUsd?: number;
  @Whole(1, 100, 'The most tasks in one wave of the next plan') parallelism?: number;
}

export class NewFeature {
  @Text(longestName) name!: string;
}

export class FeatureChoice {
  @OptionalId("By default, the project's first feature") featureId?: string;
}
