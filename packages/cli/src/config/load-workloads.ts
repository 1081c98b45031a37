import { dirname } from 'node:path';
import { checkOptions, formatPath, isPrescaleError, optionError, type OptionPath } from '@prescale/core';
import { fileError } from '../input-errors.js';
import { createWorkload, type Workload } from './create-workload.js';
import { BACKENDS } from './plugins.js';
import { backendsIn, type Config, configSchema, type WorkloadConfig } from './schema.js';
import { within } from './within.js';
import { readYaml, type YamlFile } from './yaml-file.js';

/** Reads and checks a whole configuration file, and makes its loops. It starts nothing and contacts nothing. */
export async function loadWorkloads(file: string): Promise<Workload[]> {
  const yaml = await readYaml(file);
  try {
    checkOptions(configSchema, yaml.data ?? {});
    const { workloads } = yaml.data as Config;
    requireUnique(yaml, workloads, ({ name }) => [{ identity: `the name ${name}`, path: ['name'] }]);
    requireUnique(yaml, workloads, targetsOf);
    return workloads.map((config, index) => within(['workloads', index], () => createWorkload(config, dirname(file))));
  } catch (error) {
    if (!isPrescaleError(error) || !error.path) throw error;
    const message = error.path.length === 0 ? error.message.replace(formatPath([]), 'the file') : error.message;
    throw fileError(file, yaml.lineOf(error.path), message);
  }
}

/** Something that may appear only once in the file, in words, and where it stands within its workload. */
interface Claim {
  identity: string;
  path: OptionPath;
}

function targetsOf({ backend }: WorkloadConfig): Claim[] {
  return backendsIn(backend).map(({ choice, path }) => {
    const [name, options] = Object.entries(choice)[0]!;
    return { identity: BACKENDS[name]!.target(options as Record<string, string>), path };
  });
}

function requireUnique(yaml: YamlFile, workloads: WorkloadConfig[], claimsOf: (one: WorkloadConfig) => Claim[]): void {
  const seen = new Map<string, OptionPath>();
  for (const [index, workload] of workloads.entries()) {
    for (const claim of claimsOf(workload)) {
      const [first, path] = [seen.get(claim.identity), ['workloads', index, ...claim.path]];
      if (first) {
        throw optionError(path, `repeats ${claim.identity} of line ${yaml.lineOf(first)}. Each workload needs its own`);
      }
      seen.set(claim.identity, path);
    }
  }
}
