export * from './formats/index.js';
export * from './pack/index.js';
export * from './prototype/index.js';
