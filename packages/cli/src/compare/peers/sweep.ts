import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import type { FleetSetup } from '@prescale/core/simulate';

/** Shares of a replica's capacity to aim at. Above 1, some demand is dropped on purpose. */
export const TARGETS = [1.25, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.45, 0.3, 0.15];

/**
 * Scale-down delays to try: the HPA's default, one that outlasts a boot so that a dip cancels no order, and the hour that
 * is the most that Kubernetes and Knative allow.
 */
export function delaysMsOf({ leadMs }: FleetSetup): number[] {
  return [...new Set([5 * MINUTE_MS, Math.min(HOUR_MS, Math.max(20 * MINUTE_MS, leadMs)), HOUR_MS])];
}
