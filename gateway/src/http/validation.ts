import { type ArgumentMetadata, type ValidationError, ValidationPipe } from '@nestjs/common';
import { Problem } from './problem.js';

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
