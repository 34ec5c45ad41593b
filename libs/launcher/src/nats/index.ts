export { findNatsServer, type NatsBinary } from './find.js';
export { provideNatsServer } from './provide.js';
export { readNatsAddress, type NatsAddress } from './run-files.js';
export { startNatsServer, type RunningNatsServer } from './start.js';
