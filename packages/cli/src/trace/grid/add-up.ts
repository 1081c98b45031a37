import { MINUTE_MS, SECOND_MS } from '@prescale/core';
import { isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import { distinctOf, findGrid, rhythmOf } from './find-grid.js';
import { meanOfEachStep, nearestToEachStep } from './place.js';
import { type Series, withValues } from './sink.js';
import { requireSpan } from './span.js';

/** As long as Prometheus takes a series to last after a sample. */
const HELD_MS = 5 * MINUTE_MS;

/** The sum of several series. Those with their own moments are first put on one grid, each by itself. */
export function addUp(job: Job, all: readonly Series[]): Series {
  const first = all[0]!;
  if (all.length === 1) return first;
  if (all.every(({ times }) => times.length === first.times.length && times.every((at, i) => at === first.times[i])))
    return { ...first, values: sumOf(job, all, first.times, ({ values }) => values) };

  const parts = all.map(withValues).filter(({ times }) => times.length > 0);
  const longest = parts.map(({ times }) => distinctOf(times)).sort((a, b) => b.length - a.length)[0];
  if (!longest || longest.length < 2) return first;
  const stepMs = Math.max(SECOND_MS, findGrid(longest).stepMs);
  const moments = new Float64Array(parts.flatMap(({ times }) => [...times])).sort();
  requireSpan(job, { times: moments, lines: new Float64Array() }, stepMs);

  const phases = new Map(parts.map((part) => [part, findGrid(distinctOf(part.times), stepMs).phaseMs]));
  const ends = [...phases].flatMap(([{ times }, ms]) => [times[0]! - ms, times.at(-1)! - ms]);
  const from = Math.round(Math.min(...ends) / stepMs) * stepMs;
  const count = Math.round((Math.max(...ends) - from) / stepMs) + 1;
  const shared = new Set(phases.values()).size === 1 ? phases.get(parts[0]!)! : 0;
  const times = new Float64Array(count).map((_, i) => from + shared + i * stepMs);
  const values = sumOf(job, parts, times, (part) => {
    const steps = { start: from + phases.get(part)!, stepMs, count };
    const ownMs = rhythmOf(part.times) ?? 0;
    const own = ownMs >= stepMs ? nearestToEachStep(job, part, steps) : meanOfEachStep(part, steps, stepMs / 2);
    // The start and the end of the export fall between the moments of the series, and leave some out of a step.
    const [head, tail] = [own.findIndex((value) => value >= 0), own.findLastIndex((value) => value >= 0)];
    const reachMs = Math.max(stepMs, Math.min(ownMs, HELD_MS));
    if (part.times[0]! - moments[0]! < reachMs) own.fill(own[head]!, 0, head);
    return moments.at(-1)! - part.times.at(-1)! < reachMs ? own.fill(own[tail]!, tail) : own;
  });
  return { times, values, lines: new Float64Array(count) };
}

/** A missed sample is no fall in demand, so a series keeps its last value for a little. A longer absence is real. */
function sumOf(job: Job, parts: readonly Series[], times: Float64Array, valuesOf: (part: Series) => Float64Array) {
  const sums = times.map(() => 0);
  const [isSeen, isHeld, isAbsent] = [0, 0, 0].map(() => new Uint8Array(times.length));
  for (const part of parts) {
    const values = valuesOf(part);
    for (let i = 0, last = -1; i < values.length; i++) {
      if (Number.isNaN(values[i])) continue;
      const isShort = i - last === 2 || times[i - 1]! - times[last]! <= HELD_MS;
      for (let hole = last + 1; last >= 0 && hole < i && job.options.gaps !== 'zero'; hole++) {
        (isShort ? isHeld : isAbsent)![hole] = 1;
        if (isShort) sums[hole]! += values[last]!;
      }
      [sums[i], isSeen![i], last] = [sums[i]! + values[i]!, 1, i];
    }
  }
  const tell = (marks: Uint8Array, what: string): void => {
    const at = times.filter((_, i) => marks[i]! & isSeen![i]!);
    if (at.length > 0) job.note(`in ${plural(at.length, 'step')} of the sum, first at ${isoTime(at[0]!)}, ${what}`);
  };
  tell(isHeld!, 'a series misses a sample and keeps its last value. With --gaps zero it adds nothing');
  tell(isAbsent!, 'a series is absent for over 5m and adds nothing, though it comes back');
  return sums.map((sum, i) => (isSeen![i] ? sum : NaN));
}
