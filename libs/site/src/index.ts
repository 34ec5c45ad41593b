export * from './git/index.js';
export * from './build/index.js';
export * from './site-failure.js';
export * from './addresses.js';
