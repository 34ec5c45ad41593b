export { cachedPath, fetchIntoCache, findProgram } from './cache.js';
export { fetchDebianPackage } from './debian-package.js';
export { runCommand } from './run-command.js';
