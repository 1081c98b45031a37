import { optionError, type OptionPath } from '@prescale/core';
import type { Catalogs } from '../plugins/catalogs.js';
import { type Target, targetsOf } from '../plugins/choices.js';
import type { Config } from './schema.js';
import type { YamlFile } from './yaml-file.js';

/** Each name, and each target, may appear only once in the file. */
export function requireUnique({ workloads, pools = [] }: Config, catalogs: Catalogs, yaml: YamlFile): void {
  const claims = [...claimsOf('workloads', workloads, catalogs), ...claimsOf('pools', pools, catalogs)];
  const seen = new Map<string, OptionPath>();
  for (const { identity, words = identity, path } of claims) {
    const first = seen.get(identity);
    if (first) throw optionError(path, `repeats ${words} of line ${yaml.lineOf(first)}. Each workload needs its own`);
    seen.set(identity, path);
  }
}

function claimsOf(list: string, members: Config['workloads' | 'pools'] & object, { backends }: Catalogs): Target[] {
  return members.flatMap(({ name, backend }, i) => [
    { identity: `the name ${name}`, path: [list, i, 'name'] },
    ...targetsOf(backends, backend, [list, i, 'backend']),
  ]);
}
