export * from './package-path.js';
