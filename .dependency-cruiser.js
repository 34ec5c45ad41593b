const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

export default {
  forbidden: [
    forbid(
      'services-stay-apart',
      'Services speak to each other only over the bus.',
      { path: '^services/([^/]+)/' },
      { path: '^(services|gateway|libs/launcher)/', pathNot: '^services/$1/' },
    ),
    forbid('gateway-stays-apart', 'So does the gateway.', { path: '^gateway/' }, { path: '^services/' }),
    forbid(
      'libs-know-no-application',
      'Only the launcher, which starts them, may load one.',
      { path: '^libs/', pathNot: '^libs/launcher/' },
      { path: '^(services|gateway|libs/launcher)/' },
    ),
    forbid(
      'domain-is-pure',
      'The rules use neither Nest nor I/O.',
      { path: '^libs/domain/' },
      { pathNot: '^libs/domain/|^node_modules/(zod|immer)/' },
    ),
    forbid(
      'libs-by-their-index',
      'Import a library by its # name.',
      { path: '^(gateway|services/[^/]+|libs/[^/]+)/' },
      { path: '^libs/', pathNot: '^$1/|^libs/[^/]+/src/index\\.ts$' },
    ),
    forbid(
      'no-cycles',
      'Types aside.',
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
    forbid('resolvable', 'An import that is not found is not checked.', {}, { couldNotResolve: true }),
    forbid(
      'runs-without-dev-packages',
      'An install has only the dependencies.',
      { path: '^(gateway|services|libs)/' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
    ),
  ],
  options: {
    exclude: '\\.spec\\.ts$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['source', 'import', 'node', 'default'],
    },
  },
};
