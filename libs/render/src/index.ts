export * from './pack/index.js';
export * from './prototype/index.js';
