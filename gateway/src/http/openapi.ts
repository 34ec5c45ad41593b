import { applyDecorators, HttpCode, type INestApplication } from '@nestjs/common';
import { ApiResponse, DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { problemCodes } from './problem.js';

const views = z.registry<{ id: string }>();
const refTo = (id: string) => `#/components/schemas/${id}`;

/** Declares a reply once, for its type and for the OpenAPI document. */
export function view<T extends z.ZodType>(id: string, schema: T): T {
  views.add(schema, { id });
  return schema;
}

export const created = view('Created', z.object({ id: z.string() }));
/** `id` is that of the event recorded, where the command has one to name. */
export const accepted = view('Accepted', z.object({ id: z.string().optional() }));
view(
  'Problem',
  z.object({ title: z.string(), status: z.int(), code: z.enum(problemCodes), detail: z.string() }),
);

export const contentOf = (type: string, schema: z.ZodType) => ({
  [type]: { schema: { $ref: refTo(views.get(schema)?.id ?? '') } },
});

export const Replies = (status: number, schema: z.ZodType, description: string) =>
  applyDecorators(
    HttpCode(status),
    ApiResponse({ status, description, content: contentOf('application/json', schema) }),
  );

export function describeApi(app: INestApplication, version: string): OpenAPIObject {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Mutirão')
    .setVersion(version)
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'opaque' })
    .addSecurityRequirements('bearer')
    .addGlobalResponse({
      status: 'default',
      description: 'A problem, with a stable code and a detail that says what to do',
      content: { 'application/problem+json': { schema: { $ref: refTo('Problem') } } },
    })
    .build();
  const document = SwaggerModule.createDocument(app, base);
  const replies = Object.entries(z.toJSONSchema(views, { uri: refTo, io: 'input' }).schemas).map(
    ([id, { $id, $schema, ...schema }]) => [id, schema] as const,
  );
  Object.assign(document.components?.schemas ?? {}, Object.fromEntries(replies));
  return document;
}

export const optionalText = (description: string) => z.string().optional().describe(description);
