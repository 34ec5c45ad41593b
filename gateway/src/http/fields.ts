import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { ArrayMaxSize, IsArray, IsBoolean, IsIn, IsInt, IsString, Max, Min } from 'class-validator';
import { Omittable } from './validation.js';

export const Flag = (description: string) =>
  applyDecorators(ApiPropertyOptional({ type: Boolean, description }), Omittable(), IsBoolean());

export const OneOf = (values: readonly (string | number)[], description?: string) =>
  applyDecorators(ApiPropertyOptional({ enum: [...values], description }), Omittable(), IsIn(values));

export const Whole = (minimum: number, maximum: number, description: string, { required = false } = {}) =>
  applyDecorators(
    ApiProperty({ type: 'integer', minimum, maximum, description, required }),
    IsInt(),
    Min(minimum),
    Max(maximum),
    ...(required ? [] : [Omittable()]),
  );

/** Keys or ids. One that is given twice counts once. */
export const Names = (maxItems: number, description: string) =>
  applyDecorators(
    ApiPropertyOptional({ type: [String], maxItems, description }),
    Transform(({ value }: { value: unknown }) => (Array.isArray(value) ? [...new Set(value)] : value)),
    Omittable(),
    IsArray(),
    ArrayMaxSize(maxItems),
    IsString({ each: true }),
  );
