import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS } from '@prescale/core';

/** A length of time in whole days, hours or minutes: the largest of which it has two. */
export function roughly(ms: number): string {
  const unit = [DAY_MS, HOUR_MS, MINUTE_MS].find((one) => ms >= 2 * one) ?? 1;
  return formatDuration(Math.round(ms / unit) * unit);
}
