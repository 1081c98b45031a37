import { dirname } from 'node:path';
import { checkOptions, formatPath, isPrescaleError, optionError } from '@prescale/core';
import { fileError } from '../input-errors.js';
import { createWorkload, type Workload } from './create-workload.js';
import { BACKENDS } from './plugins.js';
import { type Config, configSchema, type WorkloadConfig } from './schema.js';
import { within } from './within.js';
import { readYaml, type YamlFile } from './yaml-file.js';

/** Reads and checks a whole configuration file, and makes its loops. It starts nothing and contacts nothing. */
export async function loadWorkloads(file: string): Promise<Workload[]> {
  const yaml = await readYaml(file);
  try {
    checkOptions(configSchema, yaml.data ?? {});
    const { workloads } = yaml.data as Config;
    requireUnique(yaml, workloads, 'name', ({ name }) => `the name ${name}`);
    requireUnique(yaml, workloads, 'backend', targetOf);
    return workloads.map((config, index) => within(['workloads', index], () => createWorkload(config, dirname(file))));
  } catch (error) {
    if (!isPrescaleError(error) || !error.path) throw error;
    const message = error.path.length === 0 ? error.message.replace(formatPath([]), 'the file') : error.message;
    throw fileError(file, yaml.lineOf(error.path), message);
  }
}

function targetOf({ backend }: WorkloadConfig): string {
  const [name, options] = Object.entries(backend)[0]!;
  return BACKENDS[name]!.target(options as Record<string, string>);
}

function requireUnique(
  yaml: YamlFile,
  workloads: readonly WorkloadConfig[],
  key: keyof WorkloadConfig,
  identify: (workload: WorkloadConfig) => string,
): void {
  const seen = new Map<string, number>();
  for (const [index, identity] of workloads.map(identify).entries()) {
    const first = seen.get(identity);
    if (first !== undefined) {
      const line = yaml.lineOf(['workloads', first, key]);
      throw optionError(['workloads', index, key], `repeats ${identity} of line ${line}. Each workload needs its own`);
    }
    seen.set(identity, index);
  }
}
