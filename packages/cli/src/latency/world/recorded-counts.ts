import type { ServerReport } from '@prescale/core';
import { orderedAhead } from '../../compare/peers/recent-max.js';
import { carried } from './requests.js';

export type Reports = readonly (ServerReport | undefined)[];

/** Recorded counts as whole numbers, with each that is unknown as the one before. */
export const wholeCounts = (counts: Float64Array): Int32Array => Int32Array.from(carried(counts), Math.round);

/** What was ordered at each step, to have had the replicas that served. So their boots are paid for too. */
export function ordersBehind(reports: Reports, leadSteps: number): Int32Array | undefined {
  const serving = Float64Array.from(reports, (report) => report?.replicas ?? NaN);
  if (!serving.some((count) => count >= 0)) return undefined;
  // A step's report is of the time before it, which an order must be a whole lead ahead of.
  const orders = orderedAhead(wholeCounts(serving), leadSteps + 1);
  return orders.fill(orders.at(-2) ?? 0, -1);
}
