import { HOUR_MS, PrescaleError, type TimeRange } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { mapValues } from '../map-values.js';
import { isoTime } from '../text/format.js';
import { roughly } from '../text/roughly.js';
import type { ReadingOptions } from '../trace/options.js';

/** The part of `trace` that lies in `range`, from its first value to its last. There must be two. */
export function trim(
  trace: Trace,
  range: Omit<TimeRange, 'stepMs'>,
  gaps: ReadingOptions['gaps'],
  advice: string,
): Trace {
  const { start, stepMs } = trace;
  const all = Float64Array.from(trace.values);
  const timeOf = (step: number): number => start + step * stepMs;
  const isKept = (value: number, t: number): boolean => value >= 0 && timeOf(t) >= range.from && timeOf(t) <= range.to;
  const [first, last] = [all.findIndex(isKept), all.findLastIndex(isKept)];
  if (first === last) {
    const found = `the demand has ${first === -1 ? 'no value' : 'only one value'}`;
    throw new PrescaleError('invalid-input', `${found} from ${isoTime(range.from)} to ${isoTime(range.to)}. ${advice}`);
  }
  const cut = (values: ArrayLike<number>): Float64Array => Float64Array.from(values).slice(first, last + 1);
  const values = gaps === 'zero' ? cut(all).map((value) => value || 0) : cut(all);
  return { start: timeOf(first), stepMs, values, sides: trace.sides && mapValues(trace.sides, cut) };
}

/** The times of a trace's steps. */
export function rangeOf({ start, stepMs, values }: Trace): TimeRange {
  return { from: start, to: start + (values.length - 1) * stepMs, stepMs };
}

/** A warning, if what was found falls well short of what was asked for. */
export function shortOf(asked: TimeRange, { from, to, stepMs }: TimeRange): string[] {
  const slackMs = Math.max(HOUR_MS, 2 * stepMs);
  const lacks = [
    ...(from - asked.from > slackMs ? [`before ${isoTime(from)}`] : []),
    ...(asked.to - to > slackMs ? [`after ${isoTime(to)}`] : []),
  ];
  if (lacks.length === 0) return [];
  const lengths = `${roughly(to - from)} of history, of the ${roughly(asked.to - asked.from)} asked for`;
  return [`there is only ${lengths}: the demand has no value ${lacks.join(' or ')}`];
}
