import { DAY_MS } from '@prescale/core';
import { SkippingClock } from './skipping-clock.js';
import { SNAPSHOT_AT } from './warm-snapshot.js';
import { start, storeOf, workload } from './workloads.js';

const DAYS = [1, 5, 10, 15, 20, 25, 30];
const MB = 1e6;

/** The memory of a few workloads through a month: what is in use after a collection, and what is resident. */
export async function measureMonth(snapshot: Uint8Array, size: number) {
  const clock = new SkippingClock(SNAPSHOT_AT);
  const workloads = Array.from({ length: size }, (_, i) => workload(i));
  const running = start(workloads, clock, storeOf(snapshot, clock));
  const readings = [];
  for (const day of DAYS) {
    await clock.runUntil(SNAPSHOT_AT + day * DAY_MS);
    if (running.warm.size < size) throw new Error(`Only ${running.warm.size} of ${size} forecast on day ${day}`);
    // The second waits for the arrays that the first has found dead to be freed.
    gc!();
    gc!();
    const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
    readings.push({ day, usedMb: (heapUsed + arrayBuffers) / MB, residentMb: rss / MB });
  }
  return readings;
}
