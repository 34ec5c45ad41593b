import { applyDecorators, type ArgumentMetadata, type ValidationError, ValidationPipe } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsString, IsUUID, Matches, MaxLength, ValidateIf } from 'class-validator';
import { Problem } from './problem.js';

/** Unlike `IsOptional`, this does not let null through. */
export const Omittable = () => ValidateIf((_, value) => value !== undefined);

/** Text that a person typed. Half a surrogate pair would make the model's API refuse the whole transcript. */
export const Text = (maxLength: number, { required = true } = {}) =>
  applyDecorators(
    ApiProperty({ type: String, maxLength, required }),
    Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? value.toWellFormed() : value)),
    IsString(),
    MaxLength(maxLength, { message: `$property may hold ${maxLength.toLocaleString('en')} characters` }),
    Matches(/\S/, { message: '$property must not be blank' }),
    ...(required ? [] : [Omittable()]),
  );

export const OptionalId = (description?: string) =>
  applyDecorators(
    ApiProperty({ type: String, format: 'uuid', required: false, description }),
    Omittable(),
    IsUUID('loose'),
  );

const messagesOf = (errors: ValidationError[]): string[] =>
  errors.flatMap(({ constraints = {}, children = [] }) => [
    ...Object.values(constraints),
    ...messagesOf(children),
  ]);

export class InputValidation extends ValidationPipe {
  constructor() {
    super({
      transform: true,
      whitelist: true,
      forbidNonWhitelisted: true,
      stopAtFirstError: true,
      exceptionFactory: (errors) =>
        new Problem('invalid_request', `${messagesOf(errors).slice(0, 10).join('; ')}.`),
    });
  }

  override async transform(value: unknown, metadata: ArgumentMetadata): Promise<unknown> {
    if (metadata.type === 'body' && Array.isArray(value))
      throw new Problem('invalid_request', 'The body must be a JSON object.');
    try {
      return await super.transform(value, metadata);
    } catch (error) {
      throw error instanceof RangeError
        ? new Problem('invalid_request', 'The body is nested too deeply.')
        : error;
    }
  }
}
