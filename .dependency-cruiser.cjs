const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', 'Imports go one way.', {}, { circular: true }),
    forbid('resolvable', 'Every import exists.', {}, { couldNotResolve: true }),
    forbid(
      'core-stands-alone',
      'Core depends on rxjs alone, and does no I/O.',
      { path: '^packages/core/' },
      { pathNot: ['^packages/core/', '/rxjs/'] },
    ),
    forbid(
      'plugins-need-only-core',
      'Predictors and backends never import each other, or the command line.',
      { path: '^packages/(predictors|backends)/' },
      { path: '^packages/', pathNot: ['^packages/core/', '^packages/$1/'] },
    ),
    forbid(
      'public-entry-points-only',
      'One package reaches another by its name, never by a path.',
      { path: '^packages/([^/]+)/' },
      { path: '^packages/', pathNot: '^packages/$1/', dependencyTypesNot: ['aliased-tsconfig'] },
    ),
    forbid(
      'vendor-clients-load-lazily',
      'Importing a backend must not load its client.',
      { path: '^packages/backends/' },
      { path: 'node_modules', dynamic: false, dependencyTypesNot: ['type-only', 'type-import'] },
    ),
  ],
  options: {
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.(test|fixture)\\.ts$' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
