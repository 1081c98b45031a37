import type { Trace } from '@prescale/core/simulate';
import { Option } from 'commander';
import type { FlagsWith } from '../findings/simulated.js';
import type { FlagTable } from '../flag-table.js';
import { HISTORY_FLAGS, WORKLOAD_FLAGS } from '../live/flags.js';
import type { Secrets } from '../secrets.js';
import { isoTime } from '../text/format.js';
import { READING_FLAGS, TOKEN_FLAGS } from '../trace/flags.js';
import { BACKTEST_FLAGS, PLUGIN_FLAGS } from './flags.js';
import type { Task } from './task.js';

/** A Prometheus's query and credentials are part of the input, and so are not among them. */
const TABLES: readonly FlagTable[] = [
  BACKTEST_FLAGS,
  PLUGIN_FLAGS,
  WORKLOAD_FLAGS,
  HISTORY_FLAGS,
  READING_FLAGS,
  TOKEN_FLAGS,
];
/** The first two go with the input, and the others change no run. */
const LEFT_OUT = ['capacity', 'lead', 'json', 'report', 'decisions', 'timeline', 'gpuHoursPerMonth', 'costPerMonth'];

/** For `verdict.replay`. A live history's times are pinned, so that a later backtest reads the same. */
export function replayFlags(
  { flags, input }: Pick<Task, 'flags' | 'input'>,
  { start, stepMs, values }: Trace,
): FlagsWith {
  const pinned = input.source && { since: isoTime(start), until: isoTime(start + (values.length - 1) * stepMs) };
  return (changes) => spellOut({ ...flags, ...pinned, ...changes }, input.secrets);
}

/** Commander's values as arguments again. */
export function spellOut(given: Readonly<Record<string, unknown>>, secrets: Secrets): string[] {
  const names = new Set(TABLES.flatMap((table) => Object.values(table).map(({ name }) => name)));
  return [...names].flatMap((name) => {
    const key = new Option(name).attributeName();
    const values = (LEFT_OUT.includes(key) ? [] : [given[key] ?? []].flat()) as (string | true)[];
    return values.flatMap((value) => (value === true ? [name] : [name, secrets.conceal(value)]));
  });
}
