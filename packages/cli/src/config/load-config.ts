import { dirname } from 'node:path';
import { checkOptions, formatPath, isPrescaleError, optionError, type OptionPath, withinOption } from '@prescale/core';
import { type Controller, createController } from '@prescale/core/controller';
import { fileError } from '../input-errors.js';
import { type Target, targetsOf } from './choices.js';
import { BACKENDS } from './plugins.js';
import { type Config, configSchema } from './schema.js';
import { toPool, toWorkload } from './to-options.js';
import { readYaml, type YamlFile } from './yaml-file.js';

export interface Loaded {
  readonly controller: Controller;
  /** What is worth saying of each workload at the start, by its name. */
  readonly warnings: ReadonlyMap<string, readonly string[]>;
}

/** Reads and checks a whole configuration file, and makes its loops. It starts nothing and contacts nothing. */
export async function loadConfig(file: string): Promise<Loaded> {
  const yaml = await readYaml(file);
  try {
    checkOptions(configSchema, yaml.data ?? {});
    const { workloads, pools = [] } = yaml.data as Config;
    requireUnique(yaml, [...claimsOf('workloads', workloads), ...claimsOf('pools', pools)]);
    const folder = dirname(file);
    const made = workloads.map((config, i) => withinOption(['workloads', i], () => toWorkload(config, folder)));
    const controller = createController({
      workloads: made.map(({ options }) => options),
      pools: pools.map((config, i) => withinOption(['pools', i], () => toPool(config, folder))),
    });
    return { controller, warnings: new Map(made.map(({ options, warnings }) => [options.name, warnings])) };
  } catch (error) {
    if (!isPrescaleError(error) || !error.path) throw error;
    const message = error.path.length === 0 ? error.message.replace(formatPath([]), 'the file') : error.message;
    throw fileError(file, yaml.lineOf(error.path), message);
  }
}

/** What may appear only once in the file: each name, and each target. */
function claimsOf(list: string, members: Config['workloads' | 'pools'] & object): Target[] {
  return members.flatMap(({ name, backend }, i) => [
    { identity: `the name ${name}`, path: [list, i, 'name'] },
    ...targetsOf(BACKENDS, backend, [list, i, 'backend']),
  ]);
}

function requireUnique(yaml: YamlFile, claims: readonly Target[]): void {
  const seen = new Map<string, OptionPath>();
  for (const { identity, path } of claims) {
    const first = seen.get(identity);
    if (first)
      throw optionError(path, `repeats ${identity} of line ${yaml.lineOf(first)}. Each workload needs its own`);
    seen.set(identity, path);
  }
}
