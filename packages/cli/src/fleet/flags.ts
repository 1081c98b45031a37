import { Option } from 'commander';
import type { Flags } from '../flag-table.js';
import { flagError } from '../input-errors.js';
import { FLEET_FLAGS } from '../live/flags.js';

const FOR_ONE = [
  ...['--capacity', '--first-token', '--per-token', '--latency', '--engine', '--latency-goal', '--demand'],
  ...['--min', '--max', '--gpus-per-replica', '--hpa', '--hpa-min', '--hpa-concurrency'],
  ...['--gpu-hours-per-month', '--cost-per-month', '--decisions', '--timeline'],
  ...Object.values(FLEET_FLAGS).map(({ name }) => name),
];

/** Refuses the flags whose value cannot hold for several workloads at once. */
export function refuseFlagsForOne(flags: Flags, workloads: number): void {
  const stray = FOR_ONE.find((name) => new Option(name).attributeName() in flags);
  if (stray === undefined || workloads === 1) return;
  throw flagError(`${stray} is for one workload, and the file has ${workloads}. Name one with --workload`);
}
