import { isDeepStrictEqual } from 'node:util';
import { optionError, type OptionPath } from '@prescale/core';
import type { Catalogs } from '../plugins/catalogs.js';
import { type Target, targetsOf } from '../plugins/choices.js';
import type { WorkloadConfig } from './schema.js';
import type { YamlFile } from './yaml-file.js';

type Member = Pick<WorkloadConfig, 'name' | 'backend'>;

/** Each name, and each target, may appear only once in the file. */
export class Claims {
  private readonly seen = new Map<string, OptionPath>();

  constructor(
    private readonly catalogs: Catalogs,
    private readonly yaml: YamlFile,
  ) {}

  /** Takes the name and the targets of the workload or pool at `at`, or throws and takes none. */
  add(member: Member, at: OptionPath): void {
    const own = new Map<string, OptionPath>();
    for (const { identity, words = identity, path } of this.of(member, at)) {
      const first = this.seen.get(identity) ?? own.get(identity);
      if (first)
        throw optionError(path, `repeats ${words} of line ${this.yaml.lineOf(first)}. Each workload needs its own`);
      own.set(identity, path);
    }
    for (const [identity, path] of own) this.seen.set(identity, path);
  }

  areFree(member: Member): boolean {
    return this.of(member).every(({ identity }) => !this.seen.has(identity));
  }

  areSame(member: Member, other: Member | undefined): boolean {
    return other !== undefined && isDeepStrictEqual(this.of(member), this.of(other));
  }

  private of({ name, backend }: Member, at: OptionPath = []): Target[] {
    return [
      { identity: `the name ${name}`, path: [...at, 'name'] },
      ...targetsOf(this.catalogs.backends, backend, [...at, 'backend']),
    ];
  }
}
