import { type PrescaleError, toPrescaleError } from '@prescale/core';
import type { Task, TaskResult } from '../backtest/task.js';
import type { Configuration } from '../config/read-config.js';
import { flagError } from '../input-errors.js';
import type { Feedback } from '../text/feedback.js';
import { isoTime } from '../text/format.js';
import { roughly } from '../text/roughly.js';
import { type Common, commonTo, overlapping, type Surveyed } from './common-period.js';
import type { Part } from './findings.js';
import { comparePool } from './pool/compare-pool.js';
import { type Member, memberOf } from './pool/member.js';
import { backtestOver, partOf, survey, TooLittle } from './workload.js';

export interface Fleet {
  readonly configuration: Configuration;
  readonly taskOf: (workload: string) => Promise<Task>;
  readonly during: (work: string) => Required<Feedback>;
  /** Gets each workload's own backtest, which is not kept. */
  readonly onResult: (result: TaskResult) => void;
}

export interface PlayedFleet {
  /** Absent if no history is enough for a verdict. */
  readonly common?: Common;
  readonly parts: readonly Part[];
  /** Why a workload is in none of the parts, by its name. */
  readonly failures: ReadonlyMap<string, PrescaleError>;
  readonly notes: readonly string[];
}

/** A history that is this much shorter than the longest is named. */
const SHORTER = 0.9;

/** Backtests each workload and each pool in turn, over the time that their histories share. */
export async function playFleet({ configuration, taskOf, during, onResult }: Fleet): Promise<PlayedFleet> {
  const { workloads, pools = [] } = configuration.config;
  const failures = new Map<string, PrescaleError>();
  async function attempt(names: readonly string[], work: () => Promise<unknown>): Promise<void> {
    await work().catch((thrown: unknown) => names.forEach((name) => failures.set(name, toPrescaleError(thrown))));
  }

  const surveyed: Surveyed[] = [];
  let warmup: Task['settings']['warmup'];
  for (const { name, pool } of workloads) {
    await attempt([name], async () => {
      const task = await taskOf(name);
      if (pool !== undefined && !pools.some((one) => one.name === pool))
        throw flagError(`its pool, ${pool}, is not among the file's pools`);
      ({ warmup } = task.settings);
      surveyed.push(await survey(name, task));
    });
  }
  const kept = overlapping(surveyed, warmup);
  for (const { name, from, to } of surveyed.filter((one) => !kept.includes(one))) {
    const span = `from ${isoTime(from)} to ${isoTime(to)}`;
    failures.set(name, new TooLittle(`Its history, ${span}, shares too little time with those of the others.`));
  }
  if (kept.length === 0) return { parts: [], failures, notes: [] };

  const [common, parts] = [commonTo(kept, warmup), [] as Part[]];
  async function playEach(pool: string | undefined, keep: (name: string, result: TaskResult) => void): Promise<void> {
    for (const { name } of workloads.filter((one) => one.pool === pool && !failures.has(one.name))) {
      await attempt([name], async () => {
        const result = await backtestOver(common, await taskOf(name));
        keep(name, result);
        onResult(result);
      });
    }
  }
  await playEach(undefined, (name, result) => parts.push(partOf(name, result)));
  for (const pool of pools) {
    const members: Member[] = [];
    await playEach(pool.name, (name, result) => members.push(memberOf(name, result)));
    const [names, { progress }] = [members.map(({ name }) => name), during(`Playing the pool ${pool.name}`)];
    const absent = workloads.flatMap((one) => (one.pool === pool.name && failures.has(one.name) ? [one.name] : []));
    const tiers = configuration.scaled.pools?.find(({ name }) => name === pool.name)?.backend.tiers;
    if (names.length > 0)
      await attempt(names, async () => parts.push(await comparePool(pool, tiers, members, absent, progress)));
  }
  return { common, parts, failures, notes: shortenedBy(kept, common) };
}

function shortenedBy(kept: readonly Surveyed[], { from, to }: Common): string[] {
  const lengthOf = (one: Surveyed): number => one.to - one.from;
  const longest = Math.max(...kept.map(lengthOf));
  if (to - from >= SHORTER * longest) return [];
  const { name } = kept.reduce((a, b) => (lengthOf(b) < lengthOf(a) ? b : a));
  return [
    `Only the ${roughly(to - from)} of history that all workloads share are used, of up to ${roughly(longest)}. That of ${name} is the shortest.`,
  ];
}
