const swc = {
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

const project = (displayName, testMatch) => ({
  displayName,
  testMatch,
  testEnvironment: 'node',
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', swc] },
  modulePathIgnorePatterns: [
    '<rootDir>/dist/',
    '<rootDir>/.mutirao/',
    '<rootDir>/test/sites/fixtures/',
    '<rootDir>/test/bench/peers/',
  ],
  moduleNameMapper: {
    '^#(access|agent|codebase|domain|example|launcher|log|projection|render|scripted-model|service|settings|site)$':
      '<rootDir>/libs/$1/src/index.ts',
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1.ts'],
  },
});

export default {
  testTimeout: 90_000,
  maxWorkers: 2,
  // A worker keeps the modules of every file that it ran, and a large process is slow to start git from.
  workerIdleMemoryLimit: '700MB',
  projects: [
    project('unit', ['<rootDir>/{gateway,services,libs,web}/**/*.spec.ts']),
    project('stack', ['<rootDir>/test/stack/*.spec.ts']),
    project('sites', ['<rootDir>/test/sites/*.spec.ts']),
    project('cluster', ['<rootDir>/test/cluster/*.spec.ts']),
    project('chaos', ['<rootDir>/test/chaos/*.spec.ts']),
    project('deploy', ['<rootDir>/test/deploy/*.spec.ts']),
    project('install', ['<rootDir>/test/install/*.spec.ts']),
    project('browser', ['<rootDir>/test/browser/*.spec.ts']),
    project('bench', ['<rootDir>/test/bench/*.bench.ts']),
  ],
};
