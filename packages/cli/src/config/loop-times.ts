import { type LoopSettings, parseDuration } from '@prescale/core';
import { loopSchema } from '@prescale/core/internal';

const { properties } = loopSchema;

/** A workload's or a pool's `interval` and `timeout`, with the loop's own defaults. */
export function loopTimesOf({ interval, timeout }: Pick<LoopSettings, 'interval' | 'timeout'>): {
  intervalMs: number;
  timeoutMs: number;
} {
  return {
    intervalMs: parseDuration(interval ?? (properties.interval.default as string)),
    timeoutMs: parseDuration(timeout ?? (properties.timeout.default as string)),
  };
}
