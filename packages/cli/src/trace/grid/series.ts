import { DAY_MS, formatDuration } from '@prescale/core';
import { figure, isoTime, plural } from '../../text/format.js';
import type { Amount } from '../cells/parse-amount.js';
import type { Moment } from '../cells/parse-time.js';
import type { Job } from '../job.js';
import type { Column } from '../layout/columns.js';
import type { Role } from '../layout/roles.js';
import { LIMITS } from '../limits.js';
import type { Decimal } from '../options.js';
import { distancesOf } from '../rhythm.js';

/** The roles with their values at an even step, the demand first. NaN where there is no value. */
export interface Signals {
  readonly start: number;
  readonly stepMs: number;
  /** In a series, the usual time between two rows. */
  readonly rowMs?: number;
  readonly signals: readonly (Role & { values: Float64Array })[];
}

/** Takes rows in any order, and puts them on a grid. */
export interface Sink {
  add(moment: Moment, line: number, cells: readonly { column: Column; amount?: Amount }[]): void;
  /** Refuses what has come so far, if it spans too long. */
  requireSpan(): void;
  /** The decimal mark may not be known until the end. */
  finish(decimal: Decimal): Signals;
}

/** Samples from earliest to latest. A value is NaN where its cell is empty, and a line is 0 where there is none. */
export type Series = Readonly<Record<'times' | 'lines' | 'values', Float64Array>>;

/** Samples that have one time stay in the order in which they came. */
export function inOrder(times: readonly number[], lines: readonly number[], values: readonly number[] = []): Series {
  const isSorted = !times.some((time, i) => time < times[i - 1]!);
  const order = isSorted ? undefined : Float64Array.from(times.keys()).sort((a, b) => times[a]! - times[b]! || a - b);
  const pick = (list: readonly number[]): Float64Array => order?.map((i) => list[i]!) ?? new Float64Array(list);
  return { times: pick(times), lines: pick(lines), values: pick(values) };
}

/** The samples that pass a test: by default, those with a value. */
export function samplesOf({ times, lines, values }: Series, passes = (row: number) => values[row]! >= 0): Series {
  const pick = (list: Float64Array): Float64Array => list.filter((_, row) => passes(row));
  return { times: pick(times), lines: pick(lines), values: pick(values) };
}

export const SPAN_LIMITS = `A trace may have ${figure(LIMITS.steps)} steps and span ${figure(LIMITS.days)} days`;

/** A few rows that are this far from the rest, and further than the rest spans, are a mistake. */
const STRAY_MS = 60 * DAY_MS;

/** The place of the time after which comes the longest wait, and its length. */
export function widestGap(times: Float64Array): [place: number, ms: number] {
  return distancesOf(times).reduce((best, ms, i) => (ms > best[1] ? [i, ms] : best), [0, 0]);
}

/** Refuses stray rows, and spans beyond the limits, before any memory is taken for their steps. */
export function requireSpan(job: Job, { times, lines }: Omit<Series, 'values'>, stepMs = DAY_MS): void {
  if (times.length < 2) return;
  const spanMs = times.at(-1)! - times[0]!;
  const isTooLong = spanMs / stepMs >= LIMITS.steps || spanMs > LIMITS.days * DAY_MS;
  const [widest, gapMs] = widestGap(times);
  // The stray is on the side of the gap that has fewer rows.
  const strays = Math.min(widest + 1, times.length - 1 - widest);
  const isStray = gapMs > STRAY_MS && gapMs > spanMs / 2 && strays <= Math.max(1, times.length / 100);
  if (isStray || (isTooLong && gapMs > spanMs / 4)) {
    const place = strays === widest + 1 ? widest : widest + 1;
    const found = `${isoTime(times[place]!)} is ${plural(Math.round(gapMs / DAY_MS), 'day')} from the other rows`;
    const remedy = `correct or remove it${strays > 1 ? ', and those beyond it' : ''}`;
    throw job.refuse(`${found}: ${remedy}${isTooLong ? `. ${SPAN_LIMITS}` : ''}`, lines[place]);
  }
  if (!isTooLong) return;
  const found = `it runs from ${isoTime(times[0]!)} to ${isoTime(times.at(-1)!)}`;
  if (spanMs > LIMITS.days * DAY_MS) throw job.refuse(`${found}. ${SPAN_LIMITS}: keep the latest part`);
  throw job.refuse(`${found} at a step of ${formatDuration(stepMs)}. ${SPAN_LIMITS}: give a longer --step`);
}
