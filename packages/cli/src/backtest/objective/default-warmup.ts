import { DAY_MS, type Duration, formatDuration, HOUR_MS } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';

const WEEK_MS = 7 * DAY_MS;

/** Two days of a week go to learning. Of a longer history the last week is scored, as that has the latencies. */
export function defaultWarmup({ values, stepMs }: Trace): Duration {
  const spanMs = values.length * stepMs;
  const unit = Math.max(stepMs, spanMs > DAY_MS ? HOUR_MS : 0);
  return formatDuration(
    Math.max(spanMs - WEEK_MS, Math.min(Math.round((2 * spanMs) / 7 / unit) * unit, spanMs - stepMs)),
  );
}
