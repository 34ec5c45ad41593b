export * from './database.js';
export * from './embedded/database.js';
export * from './projector.js';
export * from './schema.js';
export * from './write-apart.js';
export { schemaOf, sequenceColumn } from './tables.js';
