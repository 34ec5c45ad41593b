// Writes the web client's API types from the gateway that was just compiled, so the two cannot drift apart.
import { mkdir, writeFile } from 'node:fs/promises';
import openapiTypes, { astToString } from 'openapi-typescript';
import { openApiDocument } from '../dist/gateway/src/index.js';

const folder = new URL('../web/.generated/', import.meta.url);
const types = await openapiTypes(JSON.stringify(await openApiDocument()), { defaultNonNullable: false });

await mkdir(folder, { recursive: true });
await writeFile(new URL('api.d.ts', folder), astToString(types));
