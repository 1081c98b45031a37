import { MINUTE_MS, SECOND_MS } from '@prescale/core';
import { isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import { type Column, listed } from '../layout/columns.js';
import type { Layout } from '../layout/layout.js';
import { distinctOf, findGrid, rhythmOf } from '../rhythm.js';
import { meanOfEachStep, nearestToEachStep } from './place.js';
import { requireSpan, samplesOf, type Series } from './series.js';

/** As long as Prometheus takes a series to last after a sample. */
const HELD_MS = 5 * MINUTE_MS;
const HELD = 'a series misses a sample and keeps its last value. With --gaps zero it adds nothing';
const ABSENT = 'a series is absent for over 5m and adds nothing, though it comes back';

/** In place of a value: the row of a wide table is there, and its cell is empty. */
const BLANK = -1;

export type Part = Series & { readonly column: Column };

/** The sum of several series. Those with their own moments are first put on one grid, each by itself. */
export function addUp({ job, isWide }: Layout, all: readonly Part[]): Series {
  const first = all[0]!;
  if (all.length === 1) return first;
  const asGiven = ({ values }: Part): Float64Array => values.map((value) => (isWide && !(value >= 0) ? BLANK : value));
  if (all.every(({ times }) => times.length === first.times.length && times.every((at, i) => at === first.times[i])))
    return { ...first, values: sumOf(job, all, first.times, asGiven) };

  const blanksOf = ({ times, values }: Series): Float64Array => times.filter((_, i) => isWide && !(values[i]! >= 0));
  const known = all.map((part) => ({ ...part, ...samplesOf(part), blanks: blanksOf(part) }));
  const parts = known.filter(({ times }) => times.length > 0);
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
    if (moments.at(-1)! - part.times.at(-1)! < reachMs) own.fill(own[tail]!, tail);
    for (const step of part.blanks.map((time) => Math.round((time - steps.start) / stepMs)))
      if (Number.isNaN(own[step])) own[step] = BLANK;
    return own;
  });
  return { times, values, lines: new Float64Array(count) };
}

/** A missed sample is no fall in demand, so a series keeps its last value for a little. A longer absence is real. */
function sumOf<P extends Part>(job: Job, parts: readonly P[], times: Float64Array, place: (part: P) => Float64Array) {
  const sums = times.map(() => 0);
  // At each step: whether any series has a value, and how many are accounted for.
  const [isSeen, present] = [new Uint8Array(times.length), new Uint16Array(times.length)];
  const remarks = new Map<string, Set<number>>();
  const remark = (what: string, step: number) => remarks.set(what, (remarks.get(what) ?? new Set<number>()).add(step));
  const isZero = job.options.gaps === 'zero';
  for (const part of parts) {
    const [values, empty] = [place(part), `${listed([part.column])} is empty and adds nothing`];
    for (let i = 0, last = -1; i < values.length; i++) {
      if (!(values[i]! >= 0)) continue;
      let what = i - last === 2 || times[i - 1]! - times[last]! <= HELD_MS ? HELD : ABSENT;
      for (let hole = last + 1; last >= 0 && hole < i && !isZero; hole++) {
        if (values[hole] === BLANK) what = empty;
        remark(what, hole);
        if (what === HELD) sums[hole]! += values[last]!;
        if (what !== ABSENT) present[hole]!++;
      }
      [sums[i], isSeen[i], present[i], last] = [sums[i]! + values[i]!, 1, present[i]! + 1, i];
    }
  }
  // An outage that all share begins and ends between their moments, so the step at its edge has only some of them.
  const isCut = (i: number, by: number): boolean => isSeen[i + by] === 0 && present[i]! < present[i - by]!;
  const values = sums.map((sum, i) => (isSeen[i] && (isZero || !(isCut(i, 1) || isCut(i, -1))) ? sum : NaN));
  for (const [what, steps] of remarks) {
    const at = times.filter((_, i) => steps.has(i) && values[i]! >= 0);
    if (at.length > 0) job.note(`in ${plural(at.length, 'step')} of the sum, first at ${isoTime(at[0]!)}, ${what}`);
  }
  return values;
}
