export { walkExample } from './example/walk.js';
export { provideNatsServer, readNatsAddress, startNatsServer } from './nats/index.js';
export { serviceNames, type Stack, startStack, untilReady } from './stack.js';
