import { type Fleet, inDeletionOrder } from '../google/instances.js';
import type { Group } from './compute.js';

export const zoneIn = (link = ''): string | undefined => /([^/]+)(?:\/instances\/[^/]+)?$/.exec(link)?.[1];

/** Whether no zone has two instances more than another. */
export function isEven({ distributionPolicy }: Group, fleet: Fleet): boolean {
  const zones = inDeletionOrder(fleet).map(({ instance }) => zoneIn(instance));
  const counts = (distributionPolicy?.zones ?? []).map(
    ({ zone }) => zones.filter((one) => one === zoneIn(zone)).length,
  );
  return Math.max(...counts) - Math.min(...counts) <= 1;
}
