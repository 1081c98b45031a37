import { MINUTE_MS, type StateStore } from '@prescale/core';
import { HISTORY } from '../demand.js';
import { SkippingClock } from './skipping-clock.js';
import { start, workload } from './workloads.js';

/** A fit on four weeks is renewed after a tenth of that. */
export const REFIT_AT = (HISTORY + Math.floor((HISTORY - 1) / 10)) * MINUTE_MS;
/** Early enough for a thousand copies to have started before the first of them refits. */
export const SNAPSHOT_AT = REFIT_AT - 20 * MINUTE_MS;

/** The snapshot of a workload that started on 28 days of history, and has run for nearly three more. */
export async function warmSnapshot(goal?: string): Promise<Uint8Array> {
  let snapshot: Uint8Array | undefined;
  const store: StateStore = { load: async () => undefined, save: async (_, bytes) => void (snapshot = bytes) };
  const clock = new SkippingClock(HISTORY * MINUTE_MS);
  const running = start([{ ...workload(0), goal }], clock, store);
  await clock.runUntil(SNAPSHOT_AT - 1);
  await running.stop();
  return snapshot!;
}
