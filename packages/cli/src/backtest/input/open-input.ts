import { basename } from 'node:path';
import type { Flags, FlagTable } from '../../flag-table.js';
import { flagError } from '../../input-errors.js';
import { FLEET_FLAGS, HISTORY_FLAGS, PROMETHEUS_FLAGS, WORKLOAD_FLAGS } from '../../live/flags.js';
import { keptTrace } from '../../output-file.js';
import { Secrets } from '../../secrets.js';
import { READING_FLAGS, TOKEN_FLAGS } from '../../trace/flags.js';
import { readTrace } from '../../trace/read-trace.js';
import type { Input } from './input.js';

const FLAGS_BY_INPUT = {
  'a file of demand': { ...READING_FLAGS, ...TOKEN_FLAGS },
  'a Prometheus URL': { ...PROMETHEUS_FLAGS, ...HISTORY_FLAGS },
  'a YAML configuration': { ...WORKLOAD_FLAGS, ...FLEET_FLAGS, ...HISTORY_FLAGS },
} satisfies Record<string, FlagTable>;

/** Tells the kind of input by its name. The plugins load only for those that need them. */
export async function openInput(name: string, flags: Flags): Promise<Input> {
  if (/^https?:\/\//i.test(name)) {
    refuseOthers('a Prometheus URL', flags);
    return (await import('./prometheus-input.js')).prometheusInput(name, flags);
  }
  if (/\.ya?ml$/i.test(name) || flags.workload !== undefined) {
    refuseOthers('a YAML configuration', flags);
    return (await import('./workload-input.js')).workloadInput(name, flags);
  }
  refuseOthers('a file of demand', flags);
  return {
    written: { workload: {}, folder: process.cwd() },
    fileName: name === '-' ? undefined : basename(name),
    secrets: new Secrets(),
    files: keptTrace(name),
    read: (options, feedback) => readTrace(name, options, feedback),
  };
}

/** A flag that did nothing would leave the user believing that it had. */
export function refuseOthers(input: keyof typeof FLAGS_BY_INPUT, flags: Flags): void {
  for (const [other, table] of Object.entries<FlagTable>(FLAGS_BY_INPUT)) {
    const stray = Object.keys(table).find((key) => key in flags && !(key in FLAGS_BY_INPUT[input]));
    if (stray === undefined) continue;
    const hint = other === 'a Prometheus URL' ? ', which starts with http:// or https://' : '';
    throw flagError(`${table[stray]!.name} is for ${other}${hint}, and this is ${input}`);
  }
}
