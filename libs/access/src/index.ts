export * from './access.js';
export { lifetimeMs } from './credentials.js';
