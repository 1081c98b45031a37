import { DAY_MS, type Duration, formatDuration, HOUR_MS } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { isoTime, percent } from '../text/format.js';
import { roughly } from '../text/roughly.js';

/** ISO times: the first step, and the end of the last. */
export interface Span {
  readonly from: string;
  readonly to: string;
}

/** What every run is scored over. */
export interface ScoredPeriod extends Span {
  /** Whether it stands for a month: each day of the week is in it alike, and little of it is missing. */
  readonly isTypical: boolean;
  /** Why it is too little for a verdict, if it is. */
  readonly lack?: string;
}

export const WEEK_MS = 7 * DAY_MS;
/** The known demand that a verdict takes, after the warm-up. */
const LEAST_DAYS = 3;
/** The share of a period that may be missing: for a verdict, and for a month. */
const [MOST_MISSING, MOST_MISSING_OF_TYPICAL] = [0.25, 0.1];
/** An export seldom ends on the very step that makes its days whole. */
const SLACK_MS = 3 * HOUR_MS;

/** Two days of a week go to learning. Of a longer history whole weeks are scored, after four days if it can spare them. */
export function defaultWarmup({ values, stepMs }: Trace, mostWeeks = Infinity): Duration {
  const spanMs = values.length * stepMs;
  const weeks = Math.min(mostWeeks, Math.max(1, Math.floor((spanMs - 4 * DAY_MS) / WEEK_MS)));
  const unit = Math.max(stepMs, spanMs > DAY_MS ? HOUR_MS : 0);
  const early = Math.min(Math.round((2 * spanMs) / 7 / unit) * unit, spanMs - stepMs);
  return formatDuration(spanMs >= WEEK_MS + 2 * DAY_MS ? spanMs - weeks * WEEK_MS : early);
}

export function periodOf({ start, stepMs, values }: Trace, warmupMs: number): ScoredPeriod {
  const from = Math.round(warmupMs / stepMs);
  let [missing, run, gap] = [0, 0, { steps: 0, to: from }];
  for (let t = from; t < values.length; t++) {
    run = Number.isNaN(values[t]) ? run + 1 : 0;
    if (run > 0) missing++;
    if (run > gap.steps) gap = { steps: run, to: t + 1 };
  }
  const timeOf = (step: number): string => isoTime(start + step * stepMs);
  const [lengthMs, share] = [(values.length - from) * stepMs, missing / (values.length - from)];
  const [weeks, knownMs] = [Math.round(lengthMs / WEEK_MS), lengthMs - missing * stepMs];
  const isEven = lengthMs >= 4 * WEEK_MS || (weeks > 0 && Math.abs(lengthMs - weeks * WEEK_MS) <= SLACK_MS);
  const period = {
    from: timeOf(from),
    to: timeOf(values.length),
    isTypical: isEven && share <= MOST_MISSING_OF_TYPICAL,
  };

  const after = from > 0 ? ` after its warm-up of ${roughly(from * stepMs)}` : '';
  if (share > MOST_MISSING) {
    const longest = `The longest gap is from ${timeOf(gap.to - gap.steps)} to ${timeOf(gap.to)}`;
    const remedy = 'fill it, or give --gaps zero if there was no demand';
    return {
      ...period,
      lack: `The history has too many gaps to tell: ${percent(share)} of it is missing${after}. ${longest}: ${remedy}.`,
    };
  }
  if (knownMs >= LEAST_DAYS * DAY_MS - SLACK_MS) return period;
  const remedy = `A verdict takes ${LEAST_DAYS} days after the warm-up, so give a week of history`;
  const shorter = values.length * stepMs >= (LEAST_DAYS + 1) * DAY_MS && from * stepMs > 2 * DAY_MS;
  const lack = `The history is too short to tell: it has ${roughly(knownMs)} of demand${after}. ${remedy}${shorter ? ', or a shorter --warmup' : ''}.`;
  return { ...period, lack };
}

export const lengthOf = ({ from, to }: Span): number => Date.parse(to) - Date.parse(from);
