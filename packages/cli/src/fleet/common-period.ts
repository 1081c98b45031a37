import { type Duration, parseDuration } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { defaultWarmup, periodOf, type ScoredPeriod } from '../findings/period.js';
import { mapValues } from '../map-values.js';
import type { Reading } from '../trace/reading.js';

/** The time that a history covers. `to` is the end of its last step. */
export interface Extent {
  readonly from: number;
  readonly to: number;
  readonly stepMs: number;
}

/** The history that every workload is played on, and the part of it that is scored. */
export interface Common extends Extent {
  readonly warmup: Duration;
  readonly period: ScoredPeriod;
}

export interface Surveyed extends Extent {
  readonly name: string;
  readonly hasObjective: boolean;
}

export const extentOf = ({ start, stepMs, values }: Trace): Extent => ({
  ...{ from: start, to: start + values.length * stepMs, stepMs },
});

/** What all of these histories cover, on the longest of their steps. */
export function commonTo(all: readonly Surveyed[], given: Duration | undefined): Common {
  const stepMs = Math.max(...all.map((one) => one.stepMs));
  const { from: origin } = all.find((one) => one.stepMs === stepMs)!;
  const from = origin + Math.ceil((Math.max(...all.map((one) => one.from)) - origin) / stepMs) * stepMs;
  const steps = Math.max(1, Math.floor((Math.min(...all.map((one) => one.to)) - from) / stepMs));
  const trace = { start: from, stepMs, values: new Uint8Array(steps).fill(1) };
  // An engine is fitted to the last week, so only that is scored.
  const warmup = given ?? defaultWarmup(trace, all.some((one) => one.hasObjective) ? 1 : Infinity);
  const period = periodOf(trace, Math.min(parseDuration(warmup), (steps - 1) * stepMs));
  return { ...extentOf(trace), warmup, period };
}

/** The histories that share enough time for a verdict. The latest go first, so that a stale one costs no other its place. */
export function overlapping<One extends Surveyed>(all: readonly One[], warmup: Duration | undefined): One[] {
  const kept: One[] = [];
  for (const one of all.toSorted((a, b) => b.to - a.to)) {
    if (!commonTo([...kept, one], warmup).period.lack) kept.push(one);
  }
  return all.filter((one) => kept.includes(one));
}

/** The part of a reading that lies in an extent. */
export function cutTo({ from, to }: Extent, reading: Reading): Reading {
  const { trace, recorded, reports } = reading;
  const first = Math.round((from - trace.start) / trace.stepMs);
  const length = Math.round((to - from) / trace.stepMs);
  const cut = (values: ArrayLike<number>): Float64Array => Float64Array.from({ length }, (_, t) => values[first + t]!);
  return {
    ...reading,
    trace: { ...trace, start: from, values: cut(trace.values), sides: trace.sides && mapValues(trace.sides, cut) },
    recorded: mapValues({ ...recorded }, (values) => values && cut(values)),
    reports: reports?.length ? Array.from({ length }, (_, t) => reports[first + t]) : reports,
  };
}
