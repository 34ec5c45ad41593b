export * from './access.js';
export * from './pass.js';
export * from './people.js';
export { lifetimeMs, type Occasion, type Rule } from './rule.js';
export * from './sign-in.js';
export * from './state.js';
export * from './tokens.js';
