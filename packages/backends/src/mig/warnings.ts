import type { Group } from './compute.js';
import { type Autoscaler, isInCharge, scalesIn } from './floor.js';

/** How Compute Engine itself may delete a busy instance of this group, if it may. */
export function threatToBusyHosts(group: Group, autoscaler: Autoscaler | undefined): string | undefined {
  if (isInCharge(autoscaler) && scalesIn(autoscaler)) {
    return `The autoscaler ${autoscaler.name} picks what it deletes, so its floor falls only while no instance is busy. Set its mode to OFF to have idle instances deleted`;
  }
  const { zones = [], targetShape = 'EVEN' } = group.distributionPolicy ?? {};
  if (zones.length > 1 && targetShape === 'EVEN' && group.updatePolicy?.instanceRedistributionType !== 'NONE') {
    return 'The group evens out its zones by deleting instances, busy or not. Set its instanceRedistributionType to NONE';
  }
  return undefined;
}
