import { type Fleet, inDeletionOrder, type Instance } from '../google/instances.js';
import type { Group } from './compute.js';

const zoneIn = (link = '') => /([^/]+)(?:\/instances\/[^/]+)?$/.exec(link)?.[1];

function sizesOf(fleet: Fleet): Map<string | undefined, number> {
  const sizes = new Map<string | undefined, number>();
  for (const zone of inDeletionOrder(fleet).map(({ instance }) => zoneIn(instance))) {
    sizes.set(zone, (sizes.get(zone) ?? 0) + 1);
  }
  return sizes;
}

/** Whether no zone has two instances more than another. */
export function isEven({ distributionPolicy }: Group, fleet: Fleet): boolean {
  const sizes = sizesOf(fleet);
  const counts = (distributionPolicy?.zones ?? []).map(({ zone }) => sizes.get(zoneIn(zone)) ?? 0);
  return Math.max(...counts) - Math.min(...counts) <= 1;
}

/** Up to `most` of those that may go: the cheapest to lose first, and among equals from the largest zone. */
export function pickToDelete(fleet: Fleet, mayGo: (instance: Instance) => boolean, most: number): Instance[] {
  const sizes = sizesOf(fleet);
  const sizeAround = ({ instance }: Instance) => sizes.get(zoneIn(instance))!;
  const picked: Instance[] = [];
  for (const equals of [fleet.stuck, fleet.starting, fleet.ready]) {
    const left = new Set(equals.filter(mayGo));
    while (left.size > 0 && picked.length < most) {
      const next = [...left].reduce((best, one) => (sizeAround(one) > sizeAround(best) ? one : best));
      left.delete(next);
      picked.push(next);
      sizes.set(zoneIn(next.instance), sizeAround(next) - 1);
    }
  }
  return picked;
}
