import { DAY_MS, formatDuration, parseDuration, type TimeRange } from '@prescale/core';
import { flagError } from '../input-errors.js';
import { figure, isoTime, quoted } from '../text/format.js';
import { LIMITS } from '../trace/limits.js';
import type { ReadingOptions } from '../trace/options.js';
import { timeParser } from '../trace/cells/parse-time.js';
import type { LiveFlags } from './flags.js';

/** Each day of the week four times, and as much as a live loop loads. */
const DEFAULT_SINCE = '28d';
const DURATION = /^(\d+(\.\d+)?(ms|[smhd]))+$/;

/** The times to ask for. They are multiples of the step, so that two runs see the same samples. */
export function spanOf(flags: LiveFlags, { step = '1m', timezone = 'UTC' }: ReadingOptions, now: number): TimeRange {
  function timeOf(flag: string, text: string, before: number): number {
    const time = DURATION.test(text) ? before - parseDuration(text) : (timeParser({ timezone })(text)?.time ?? NaN);
    if (!Number.isNaN(time)) return time;
    throw flagError(`${flag} must be a duration such as 14d, or a time such as 2025-03-01T06:00Z, not ${quoted(text)}`);
  }

  const stepMs = parseDuration(step);
  const until = Math.min(now, flags.until === undefined ? now : timeOf('--until', flags.until, now));
  const since = timeOf('--since', flags.since ?? DEFAULT_SINCE, until);
  if (!(now - since <= LIMITS.days * DAY_MS && (until - since) / stepMs <= LIMITS.steps)) {
    const limits = `${figure(LIMITS.days)} days back, and ${figure(LIMITS.steps)} steps of ${formatDuration(stepMs)}`;
    throw flagError(`the history may reach ${limits}. Give a later --since, or a longer --step`);
  }
  const [from, to] = [Math.ceil(since / stepMs) * stepMs, Math.floor(until / stepMs) * stepMs];
  if (to <= from) throw flagError(`--since must be two steps or more before ${isoTime(until)}, not ${isoTime(since)}`);
  return { from, to, stepMs };
}
