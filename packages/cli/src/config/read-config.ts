import { dirname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { checkOptions, type Mode, type Ownership, type StateStore } from '@prescale/core';
import { stricterMode, withinOption } from '@prescale/core/internal';
import type { PoolOptions, ControllerSpec, WorkloadOptions } from '@prescale/core/controller';
import { OWNERSHIPS } from '../plugins/built-in.js';
import { catalogsWith, hasReplacements } from '../plugins/catalogs.js';
import { createChoice } from '../plugins/choices.js';
import { modelFileOf } from '../plugins/create-predictor.js';
import type { PluginModule } from '../plugins/load-modules.js';
import { resolvePaths } from '../plugins/paths.js';
import { Secrets } from '../secrets.js';
import { stampOfSync } from './file-stamp.js';
import { openConfig } from './open-config.js';
import { type Config, configSchemaOf, type KedaConfig, kedaSchema, type WorkloadConfig } from './schema.js';
import { toPool, toWorkload } from './to-options.js';
import { requireUnique } from './unique.js';

/** A workload's or a pool's options but for its mode, with all that they were made from. */
interface Made<Options> {
  readonly from: unknown;
  readonly options: Options;
  readonly warnings?: readonly string[];
}

/** A configuration file, with its plugins made and none started. */
export interface Configuration {
  /** What the file says, with its references filled in. It holds secrets. */
  readonly config: Config;
  /** The same as it was written, with its references. A number may be text there. */
  readonly written: Config;
  readonly text: string;
  /** The modules that it lists under `plugins`. */
  readonly modules: readonly PluginModule[];
  readonly scaled: ControllerSpec;
  readonly store?: StateStore;
  readonly ownership?: Ownership;
  readonly keda?: KedaConfig;
  readonly workloads: ReadonlyMap<string, Made<WorkloadOptions>>;
  readonly pools: ReadonlyMap<string, Made<PoolOptions>>;
  /** The files that were read, each with its stamp: this one, models, and those of `${file:PATH}`. */
  readonly files: ReadonlyMap<string, string>;
  readonly secrets: Secrets;
  /** Runs `use`, so that a fault that it finds in an option is named by its line. */
  readonly locating: <Result>(use: () => Result) => Result;
}

interface ReadOptions {
  /** Puts everything in mode `shadow`, also what is `off`, as handing control back is a write. */
  readonly dryRun?: boolean;
  /** What has not changed since this one keeps the same plugins, by which a controller knows to leave it running. */
  readonly previous?: Configuration;
}

/** Reads and checks a configuration file, and runs the modules that it lists. It starts nothing and contacts nothing. */
export async function readConfig(file: string, { dryRun, previous }: ReadOptions = {}): Promise<Configuration> {
  const stamp = stampOfSync(file);
  const folder = dirname(file);
  const secrets = previous?.secrets ?? new Secrets();
  const { yaml, references, modules, locating } = await openConfig(file, secrets);
  const catalogs = catalogsWith(modules);
  const kept = previous && !hasReplacements(catalogsWith(previous.modules), catalogs) ? previous : undefined;
  const origin = { folder, secrets };

  return locating(() => {
    const schema = configSchemaOf(catalogs);
    const config = references.fill(yaml.data ?? {}, schema) as Config;
    checkOptions(schema, config);
    requireUnique(config, catalogs, yaml);
    const models = config.workloads.map((one) => modelOf(one, folder));

    const workloads = makeEach(
      'workloads',
      config.workloads,
      kept?.workloads,
      (one) => toWorkload(one, catalogs, origin),
      models,
    );
    const pools = makeEach('pools', config.pools ?? [], kept?.pools, (one) => ({
      options: toPool(one, catalogs, origin),
    }));
    const keda = resolvePaths(config.keda ?? {}, kedaSchema, folder);
    withinOption(['keda'], keda.requireReadable);
    const modeOf = (own: Mode = 'active'): Mode => (dryRun ? 'shadow' : stricterMode(own, config.mode));
    const scaled = {
      workloads: config.workloads.map(({ name, mode }) => ({ ...workloads.get(name)!.options, mode: modeOf(mode) })),
      pools: config.pools?.map(({ name, mode }) => ({ ...pools.get(name)!.options, mode: modeOf(mode) })),
      budgets: config.budgets,
    };
    return {
      config,
      written: yaml.data as Config,
      text: yaml.text,
      modules,
      scaled,
      store: config.store && createChoice(catalogs.stores, config.store, ['store'], origin),
      ownership: config.ownership && createChoice(OWNERSHIPS, config.ownership, ['ownership'], origin),
      keda: keda.options,
      workloads,
      pools,
      files: new Map([[file, stamp], ...references.files, ...models.filter((model) => model !== undefined)]),
      secrets,
      locating,
    };
  });
}

function modelOf(workload: WorkloadConfig, folder: string): [file: string, stamp: string] | undefined {
  const name = modelFileOf(workload.predictor);
  return name === undefined ? undefined : [resolve(folder, name), stampOfSync(resolve(folder, name))];
}

function makeEach<Entry extends { name: string }, Options>(
  list: string,
  entries: readonly Entry[],
  earlier: ReadonlyMap<string, Made<Options>> | undefined,
  make: (entry: Entry) => Omit<Made<Options>, 'from'>,
  models: readonly unknown[] = [],
): Map<string, Made<Options>> {
  return new Map(
    entries.map((entry, i) => {
      const from = { ...entry, mode: undefined, model: models[i] };
      const old = earlier?.get(entry.name);
      const isSame = old && isDeepStrictEqual(old.from, from);
      return [entry.name, isSame ? old : { from, ...withinOption([list, i], () => make(entry)) }];
    }),
  );
}
