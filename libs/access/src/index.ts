export * from './access.js';
export * from './pass.js';
export * from './rules.js';
export * from './state.js';
