import { DAY_MS, formatDuration } from '@prescale/core';
import { figure, isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { distancesOf } from './find-grid.js';
import type { Series } from './sink.js';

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
