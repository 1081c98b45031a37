import { type LoopSettings, parseDuration } from '@prescale/core';
import { loopSchema } from '@prescale/core/internal';

type Times = Pick<LoopSettings, 'interval' | 'timeout'>;

const { properties } = loopSchema;

/** A workload's or a pool's `interval` and `timeout`, with the loop's own defaults. */
export function loopTimesOf({ interval, timeout }: Times): { intervalMs: number; timeoutMs: number } {
  return {
    intervalMs: parseDuration(interval ?? properties.interval.default),
    timeoutMs: parseDuration(timeout ?? properties.timeout.default),
  };
}
