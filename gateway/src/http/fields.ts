import { applyDecorators, type Type as Class } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import {
  Allow,
  ArrayMaxSize,
  ArrayNotEmpty,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsObject,
  IsString,
  IsUUID,
  Matches,
  Max,
  MaxLength,
  Min,
  ValidateIf,
  ValidateNested,
} from 'class-validator';

export const optional = { required: false };
export const needed = { required: true };

/** Unlike `IsOptional`, this does not let null through. */
export const Omittable = () => ValidateIf((_, value) => value !== undefined);

const omittableUnless = (required: boolean) => (required ? [] : [Omittable()]);

/** Text that a person typed. Half a surrogate pair would make the model's API refuse the whole transcript. */
export const Text = (maxLength: number, { required = true } = {}) =>
  applyDecorators(
    ApiProperty({ type: String, maxLength, required }),
    Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? value.toWellFormed() : value)),
    IsString(),
    MaxLength(maxLength, { message: `$property may hold ${maxLength.toLocaleString('en')} characters` }),
    Matches(/\S/, { message: '$property must not be blank' }),
    ...omittableUnless(required),
  );

export const OptionalId = (description?: string) =>
  applyDecorators(
    ApiProperty({ type: String, format: 'uuid', required: false, description }),
    Omittable(),
    IsUUID('loose'),
  );

/** An id that names nothing is a 404, whatever its form, so a part of a path is only described. */
export const InPath = (example?: string) => applyDecorators(ApiProperty({ example }), Allow());

export const Flag = (description: string) =>
  applyDecorators(ApiPropertyOptional({ type: Boolean, description }), Omittable(), IsBoolean());

export const OneOf = (values: readonly (string | number)[], description?: string, { required } = optional) =>
  applyDecorators(
    ApiProperty({ enum: [...values], description, required }),
    IsIn(values),
    ...omittableUnless(required),
  );

export const Whole = (
  minimum: number,
  maximum: number | undefined,
  description?: string,
  { required } = optional,
) =>
  applyDecorators(
    ApiProperty({ type: 'integer', minimum, maximum, description, required }),
    IsInt(),
    Min(minimum),
    ...(maximum === undefined ? [] : [Max(maximum)]),
    ...omittableUnless(required),
  );

export const WholeInQuery = (...bounds: Parameters<typeof Whole>) =>
  applyDecorators(
    Type(() => Number),
    Whole(...bounds),
  );

/** A list that is required may not be empty. */
const list = (maxItems: number, required: boolean) => [
  IsArray(),
  required ? ArrayNotEmpty() : Omittable(),
  ArrayMaxSize(maxItems),
];

export const Strings = (maxItems: number, description?: string, { required } = optional) =>
  applyDecorators(
    ApiProperty({ type: [String], maxItems, description, required }),
    ...list(maxItems, required),
    IsString({ each: true }),
  );

/** Keys or ids. One that is given twice counts once. */
export const Names = (maxItems: number, description: string) =>
  applyDecorators(
    Transform(({ value }: { value: unknown }) => (Array.isArray(value) ? [...new Set(value)] : value)),
    Strings(maxItems, description),
  );

export const Nested = (type: Class, description?: string) =>
  applyDecorators(
    ApiPropertyOptional({ type, description }),
    Omittable(),
    IsObject(),
    ValidateNested(),
    Type(() => type),
  );

export const ListOf = (type: Class, maxItems: number, description?: string, { required } = optional) =>
  applyDecorators(
    ApiProperty({ type: [type], maxItems, description, required }),
    ...list(maxItems, required),
    IsObject({ each: true }),
    ValidateNested(),
    Type(() => type),
  );
