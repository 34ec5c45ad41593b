export * from './codebase-config.js';
export { parseConfigText, type Price } from './config-file.js';
export * from './directory-lock.js';
export * from './package-path.js';
export * from './programs/index.js';
export { saveKey } from './saved-key.js';
export * from './settings.js';
export * from './setup-error.js';
export { type Site, type SiteEntry, siteOf, sitesConfig } from './site-config.js';
