import { DAY_MS, MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { toJob } from './to-job.js';

describe('toJob', () => {
  const counting = (stepMs) => Float64Array.from({ length: Math.ceil((2 * DAY_MS) / stepMs) }, (_, t) => t);

  it.each([
    [1000, 0, [59, 119, 179]],
    [15_000, 30_000, [1, 5, 9]],
    [45_000, 0, [1, 2, 3]],
  ])('keeps the newest value of each minute, as a loop does, from steps of %i ms', (stepMs, offset, first) => {
    const values = counting(stepMs);
    const { trace } = toJob({ trace: { start: DAY_MS + offset, stepMs, values, sides: { logins: values } } });
    expect(trace).toMatchObject({ start: DAY_MS, stepMs: MINUTE_MS });
    expect([...trace.values.subarray(0, 3)]).toEqual(first);
    expect(trace.values.at(-1)).toBe(values.at(-1));
    expect(trace.sides.logins).toEqual(trace.values);
  });

  it('takes a minute as a gap only if it has no value', () => {
    const values = counting(15_000).fill(NaN, 2, 8);
    const { trace } = toJob({ trace: { start: 0, stepMs: 15_000, values } });
    expect([...trace.values.subarray(0, 3)]).toEqual([1, NaN, 11]);
  });

  it('leaves a coarser trace as it is', () => {
    const trace = { start: 7000, stepMs: 90_000, values: Float32Array.from(counting(90_000)), sides: {} };
    expect(toJob({ trace }).trace).toEqual(trace);
  });
});
