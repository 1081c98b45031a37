import { formatDuration } from '@prescale/core';
import { figure, isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import type { Series } from './series.js';

export type Steps = Readonly<Record<'start' | 'stepMs' | 'count', number>>;

/** Beyond this share of rows that contradict another, the file is not one series. */
const MOST_CLASHES = 0.2;

/** Gives each step the nearest value, and of equals the last in the file. With `names`, it tells of the others. */
export function nearestToEachStep(job: Job, series: Series, steps: Steps, names = true): Float64Array {
  const [{ times, values, lines }, { start, stepMs }] = [series, steps];
  const stepOf = (row: number): number => Math.round((times[row]! - start) / stepMs);
  const offBy = (row: number): number => Math.abs(times[row]! - start - stepOf(row) * stepMs);
  const kept = new Float64Array(steps.count).fill(-1);
  values.forEach((value, row) => {
    const best = kept[stepOf(row)];
    if (value >= 0 && best !== undefined && (best < 0 || offBy(row) <= offBy(best))) kept[stepOf(row)] = row;
  });

  const clashes: number[] = [];
  for (let row = 0; names && row < times.length; row++) {
    const [value, best] = [values[row]!, kept[stepOf(row)]!];
    if (best === row || Number.isNaN(value)) continue;
    const isClash = value !== values[best];
    if (isClash) clashes.push(row);
    job.omit(isClash ? 'contradict another' : 'repeat another', lines[row], () => {
      const other = lines[best] ? `line ${lines[best]}` : 'another';
      const why = isClash
        ? `it has ${value}, and ${other} has ${values[best]} for the same step`
        : `it repeats ${other}`;
      return `at ${isoTime(times[row]!)}: ${why}`;
    });
  }
  if (clashes.length > Math.max(2, MOST_CLASHES * times.length)) {
    const found = `${figure(clashes.length)} rows share a step of ${formatDuration(stepMs)} with a row of another value`;
    const remedy = 'Give --rows requests if each row is a request, a longer --step to average them, or --where';
    throw job.refuse(`${found}, first at ${isoTime(times[clashes[0]!]!)}. ${remedy}`, lines[clashes[0]!]);
  }
  if (clashes.filter((row) => times[row] === times[row + 1]).length > 2 && job.options.timezone === undefined) {
    job.note('if times repeat because the clocks went back, give --timezone');
  }
  return kept.map((row) => values[row] ?? NaN);
}

/** Gives each step the mean of the values from its start to the next's. A row up to `earlyMs` early belongs to it. */
export function meanOfEachStep(series: Series, { start, stepMs, count }: Steps, earlyMs: number): Float64Array {
  const [sums, counts] = [new Float64Array(count), new Uint32Array(count)];
  series.values.forEach((value, row) => {
    const step = Math.floor((series.times[row]! + earlyMs - start) / stepMs);
    if (value >= 0) [sums[step], counts[step]] = [sums[step]! + value, counts[step]! + 1];
  });
  return sums.map((sum, step) => sum / counts[step]!);
}

export function noteMoves(job: Job, times: Float64Array, { start, stepMs }: Steps): void {
  const moves = times.map((time) => Math.abs(time - start - Math.round((time - start) / stepMs) * stepMs));
  const [moved, furthestMs] = [moves.filter(Boolean).length, moves.reduce((a, b) => Math.max(a, b))];
  const where = `to the nearest step of ${formatDuration(stepMs)}`;
  if (moved > 0) job.note(`moved ${plural(moved, 'row')} ${where}, by at most ${formatDuration(furthestMs)}`);
}
