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
  /** What else to know of it. */
  readonly caution?: string;
}

export const WEEK_MS = 7 * DAY_MS;
/** A verdict takes so many days of known demand after the warm-up, one more in all, and some hours in which it is not 0. */
const [LEAST_DAYS, LEAST_BUSY_MS] = [3, 6 * HOUR_MS];
/** The share of a period that may be missing: for a verdict, for a month, and without a word. */
export const [MOST_MISSING, MOST_MISSING_OF_TYPICAL, FEW_MISSING] = [0.25, 0.1, 0.02];
/** No demand for longer than a weekend is not how a month goes. */
const LONG_SILENCE_MS = 3 * DAY_MS;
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
  const timeOf = (step: number): string => isoTime(start + step * stepMs);
  /** How long the period is so in all, and its longest stretch of that. */
  function stretches(isSo: (value: number) => boolean) {
    let [steps, run, longest, end] = [0, 0, 0, from];
    for (let t = from; t < values.length; t++) {
      run = isSo(values[t]!) ? run + 1 : 0;
      if (run > 0) steps++;
      if (run > longest) [longest, end] = [run, t + 1];
    }
    return { ms: steps * stepMs, longestMs: longest * stepMs, when: `from ${timeOf(end - longest)} to ${timeOf(end)}` };
  }
  const [gaps, silences] = [stretches(Number.isNaN), stretches((value) => value === 0)];
  const lengthMs = (values.length - from) * stepMs;
  const [weeks, share, knownMs] = [Math.round(lengthMs / WEEK_MS), gaps.ms / lengthMs, lengthMs - gaps.ms];
  const isEven = lengthMs >= 4 * WEEK_MS || (weeks > 0 && Math.abs(lengthMs - weeks * WEEK_MS) <= SLACK_MS);
  const after = from > 0 ? ` after its warm-up of ${roughly(from * stepMs)}` : '';
  const missing = `${percent(share)} of the history is missing${after}, and the longest gap is ${gaps.when}`;
  const silence = silences.longestMs > LONG_SILENCE_MS ? `There was no demand ${silences.when}.` : undefined;
  const caution = silence ?? (share > FEW_MISSING ? `${missing}. What happened then is in no figure.` : undefined);
  const isTypical = isEven && share <= MOST_MISSING_OF_TYPICAL && !silence;

  let lack: string | undefined;
  if (share > MOST_MISSING)
    lack = `There are too many gaps to tell: ${missing}. Fill it, or give --gaps zero if there was no demand.`;
  else if (Math.min(knownMs, knownMs + warmupMs - DAY_MS) < LEAST_DAYS * DAY_MS - SLACK_MS)
    lack = `The history is too short to tell: it has ${roughly(knownMs)} of demand${after}. A verdict takes ${LEAST_DAYS} days after a day or two of warm-up, so a week is enough.`;
  else if (knownMs - silences.ms < LEAST_BUSY_MS)
    lack = `There is too little demand to tell: it is above zero for ${roughly(knownMs - silences.ms)}${after}.`;
  return { from: timeOf(from), to: timeOf(values.length), isTypical, lack, caution };
}

export const lengthOf = ({ from, to }: Span): number => Date.parse(to) - Date.parse(from);
