export * from './definition.js';
export * from './follower.js';
export * from './projects.js';
export * from './runtime.js';
export * from './service.module.js';
export * from './start-service.js';
export * from './own-volume.js';
export * from './sites.js';
