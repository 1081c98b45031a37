import { optionError, type OptionPath } from '@prescale/core';
import { type Target, targetsOf } from '../plugins/choices.js';
import { BACKENDS } from '../plugins/built-in.js';
import type { Config } from './schema.js';
import type { YamlFile } from './yaml-file.js';

/** Each name, and each target, may appear only once in the file. */
export function requireUnique({ workloads, pools = [] }: Config, yaml: YamlFile): void {
  const seen = new Map<string, OptionPath>();
  for (const { identity, path } of [...claimsOf('workloads', workloads), ...claimsOf('pools', pools)]) {
    const first = seen.get(identity);
    if (first)
      throw optionError(path, `repeats ${identity} of line ${yaml.lineOf(first)}. Each workload needs its own`);
    seen.set(identity, path);
  }
}

function claimsOf(list: string, members: Config['workloads' | 'pools'] & object): Target[] {
  return members.flatMap(({ name, backend }, i) => [
    { identity: `the name ${name}`, path: [list, i, 'name'] },
    ...targetsOf(BACKENDS, backend, [list, i, 'backend']),
  ]);
}
