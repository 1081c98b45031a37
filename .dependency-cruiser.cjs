const { readdirSync } = process.getBuiltinModule('node:fs');
const { join } = process.getBuiltinModule('node:path');

const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

/**
 * For each folder, its layers from the bottom up. A layer lists folders and files. Each of them imports only from
 * itself and from lower layers, so not from its neighbours either. Whatever is in the folder must have a layer.
 */
const LAYERS = {
  'packages/core/src': [
    ['errors.ts'],
    ['time'],
    ['contracts'],
    ['frame', 'fleet'],
    ['options'],
    ['history', 'hpa', 'lead', 'calendar', 'spill', 'from-observable.ts'],
    ['belief', 'capacity', 'forecast', 'sizing', 'snapshot'],
    ['goal'],
    ['ledger'],
    ['stages', 'loop'],
    ['create-autoscaler.ts'],
    ['controller', 'simulate'],
    ['index.ts', 'internal', 'testing'],
  ],
  'packages/predictors/src': [
    ['features', 'kernel'],
    ['classic', 'regression', 'bi-lstm'],
    ['auto', 'train'],
    ['index.ts', 'pretrain'],
  ],
  'packages/backends/src': [
    ['shared'],
    ['cloud-policy'],
    ['accelerators', 'google', 'file', 'celery'],
    ['kubernetes', 'prometheus', 'cloud-monitoring', 'mig'],
    ['cloud'],
    ['gke', 'ack', 'asg', 'keda'],
  ],
  'packages/backends/src/kubernetes': [
    ['client'],
    ['objects'],
    ['devices'],
    ['nodes', 'targets'],
    ['inventory'],
    ['hpa', 'scale', 'knative', 'ray-serve', 'packer', 'placeholders', 'karpenter', 'leases', 'store'],
    ['discovery', 'capacity-buffer'],
    ['index.ts'],
  ],
  'packages/cli/src': [
    ['io.ts', 'flag-table.ts', 'input-errors.ts', 'choose-name.ts', 'map-values.ts', 'files.ts', 'lacked-sides.ts'],
    ['text', 'secrets.ts', 'output-file.ts', 'codes.ts', 'details'],
    ['trace', 'plugins', 'compare'],
    ['config', 'capacity'],
    ['live'],
    ['findings'],
    ['latency'],
    ['report'],
    ['status'],
    ['server'],
    ['demo', 'backtest', 'run', 'check', 'train', 'export', 'schema'],
    ['fleet', 'release'],
    ['program.ts'],
    ['main.ts', 'heap.ts'],
    ['bin.ts'],
  ],
  'packages/cli/src/trace': [
    ['flags.ts', 'limits.ts', 'groups.ts', 'reading.ts', 'observed.ts'],
    ['options.ts', 'rhythm.ts'],
    ['job.ts'],
    ['cells'],
    ['formats'],
    ['layout'],
    ['grid'],
    ['rejects.ts', 'timelines.ts', 'to-reading.ts'],
    ['collect.ts'],
    ['read-trace.ts'],
  ],
};

const NOT_SHIPPED = /\.(test|fixture)\.ts$/;

function layerRules([folder, layers]) {
  const strays = readdirSync(join(__dirname, folder)).filter(
    (name) => !NOT_SHIPPED.test(name) && !layers.flat().includes(name),
  );
  if (strays.length > 0) throw new Error(`Give these in ${folder} a place in LAYERS: ${strays.join(', ')}`);
  const pathOf = (name) => `^${folder}/${name.replaceAll('.', '\\.')}(/|$)`;
  return layers.flatMap((layer, level) =>
    layer.map((name) =>
      forbid(
        'layers',
        `${folder}/${name} imports only from the layers below it.`,
        { path: pathOf(name) },
        { path: `^${folder}/`, pathNot: [name, ...layers.slice(0, level).flat()].map(pathOf) },
      ),
    ),
  );
}

module.exports = {
  forbidden: [
    forbid('no-cycles', 'Imports go one way.', {}, { circular: true }),
    forbid('resolvable', 'Every import exists.', {}, { couldNotResolve: true }),
    forbid(
      'core-stands-alone',
      'Core depends on rxjs alone, and does no I/O. Of Node it takes only a checksum.',
      { path: '^packages/core/' },
      { pathNot: ['^packages/core/', '/rxjs/', '^(node:)?zlib$'] },
    ),
    forbid(
      'plugins-need-only-core',
      'Predictors and backends never import each other, or the command line.',
      { path: '^packages/(predictors|backends)/' },
      { path: '^packages/', pathNot: ['^packages/core/', '^packages/$1/'] },
    ),
    forbid(
      'predictors-need-nothing-internal',
      "Our predictors use only what a third party's can.",
      { path: '^packages/predictors/' },
      { path: '^packages/core/src/internal/' },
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
    ...Object.entries(LAYERS).flatMap(layerRules),
  ],
  options: {
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: NOT_SHIPPED.source },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
