import { dirname } from 'node:path';
import type { Discovery } from '@prescale/backends/kubernetes';
import { checkOptions, type Mode, type Ownership, PrescaleError, type Schema, type StateStore } from '@prescale/core';
import {
  type ControllerSpec,
  createController,
  type PoolOptions,
  type WorkloadOptions,
} from '@prescale/core/controller';
import { stricterMode, withinOption } from '@prescale/core/internal';
import { OWNERSHIPS } from '../plugins/built-in.js';
import { catalogsWith, hasReplacements } from '../plugins/catalogs.js';
import { createChoice } from '../plugins/choices.js';
import type { PluginModule } from '../plugins/load-modules.js';
import { resolvePaths } from '../plugins/paths.js';
import { Secrets } from '../secrets.js';
import { stampOfSync } from './file-stamp.js';
import { type Made, makeUnlessSame } from './made.js';
import { openConfig, type OpenConfig } from './open-config.js';
import { type ReadWorkload, readWorkloads, type RefusedWorkload } from './read-workloads.js';
import { type Config, configSchemaOf, type KedaConfig, kedaSchema } from './schema.js';
import { toDiscovery } from './to-discovery.js';
import { toPool } from './to-options.js';
import { Claims } from './unique.js';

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
  /** The mode for all, which restrains discovered workloads too. */
  readonly mode: Mode;
  readonly discovery?: Discovery;
  readonly store?: StateStore;
  readonly ownership?: Ownership;
  readonly keda?: KedaConfig;
  readonly workloads: ReadonlyMap<string, Made<WorkloadOptions>>;
  readonly pools: ReadonlyMap<string, Made<PoolOptions>>;
  /** With `standAlone`: the workloads that have a fault. Those that ran before are in `config` as they were. */
  readonly refused: readonly RefusedWorkload[];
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
  /** A fault in a workload is listed in `refused`, unless that leaves nothing to scale. */
  readonly standAlone?: boolean;
}

/** Reads and checks a configuration file, and runs the modules that it lists. It starts nothing and contacts nothing. */
export async function readConfig(file: string, options: ReadOptions = {}): Promise<Configuration> {
  const { dryRun, previous, standAlone = false } = options;
  const stamp = stampOfSync(file);
  const folder = dirname(file);
  const secrets = previous?.secrets ?? new Secrets();
  const open = await openConfig(file, secrets);
  const { yaml, references, modules, locating } = open;
  const catalogs = catalogsWith(modules);
  const mayReuse = previous !== undefined && !hasReplacements(catalogsWith(previous.modules), catalogs);
  const origin = { folder, secrets };

  return locating(() => {
    const schema = configSchemaOf(catalogs);
    const outline = readOutline(open, schema);
    const modeOf = (own: Mode = 'active'): Mode => (dryRun ? 'shadow' : stricterMode(own, outline.mode));
    const claims = new Claims(catalogs, yaml);

    const pools = new Map<string, Made<PoolOptions>>();
    for (const [i, pool] of (outline.pools ?? []).entries()) {
      claims.add(pool, ['pools', i]);
      const make = () => ({ options: withinOption(['pools', i], () => toPool(pool, catalogs, origin)) });
      pools.set(pool.name, makeUnlessSame(mayReuse ? previous.pools.get(pool.name) : undefined, pool, make));
    }
    const shared = {
      pools: outline.pools?.map(({ name, mode }) => ({ ...pools.get(name)!.options, mode: modeOf(mode) })),
      budgets: outline.budgets,
    };
    // So that a fault of theirs is not taken for one of a workload.
    if (standAlone) createController({ ...shared, workloads: [] });

    const written = yaml.data as Config;
    const { workloads, refused, models } = readWorkloads(written.workloads ?? [], {
      ...{ open, catalogs, origin, claims, shared, mayReuse, standAlone },
      schema: schema.properties!.workloads!.items!,
      earlier: workloadsOf(previous),
    });
    if (workloads.length === 0 && !outline.discovery && refused[0])
      throw new PrescaleError('invalid-input', refused[0].message);
    const config = { ...outline, workloads: workloads.map((one) => one.config) };

    const keda = resolvePaths(config.keda ?? {}, kedaSchema, folder);
    withinOption(['keda'], keda.requireReadable);
    return {
      config,
      written,
      text: yaml.text,
      modules,
      scaled: {
        ...shared,
        workloads: workloads.map(({ config, made }) => ({ ...made.options, mode: modeOf(config.mode) })),
      },
      mode: modeOf(),
      discovery: config.discovery && withinOption(['discovery'], () => toDiscovery(config, catalogs, origin)),
      store: config.store && createChoice(catalogs.stores, config.store, ['store'], origin),
      ownership: config.ownership && createChoice(OWNERSHIPS, config.ownership, ['ownership'], origin),
      keda: keda.options,
      workloads: new Map(workloads.map(({ config, made }) => [config.name, made])),
      pools,
      refused,
      files: new Map([[file, stamp], ...references.files, ...models]),
      secrets,
      locating,
    };
  });
}

/** All of the file but what is inside each workload, filled in and checked. */
function readOutline({ yaml, references }: OpenConfig, schema: Schema): Omit<Config, 'workloads'> {
  const data = (yaml.data ?? {}) as Partial<Config>;
  const emptied = Array.isArray(data.workloads) ? { ...data, workloads: data.workloads.map(() => null) } : data;
  const required = data.discovery ? [] : ['workloads'];
  const workloads = { ...schema.properties!.workloads, items: undefined, minItems: required.length };
  const outline = references.fill(emptied, schema);
  checkOptions({ ...schema, required, properties: { ...schema.properties, workloads } }, outline);
  return outline as Config;
}

function workloadsOf(configuration: Configuration | undefined): Map<string, ReadWorkload> {
  const { config, workloads } = configuration ?? {};
  return new Map(config?.workloads.map((one) => [one.name, { config: one, made: workloads!.get(one.name)! }]));
}
