import { type Fleet, inDeletionOrder, type Instance } from '../google/instances.js';
import type { Group } from './compute.js';

/**
 * Begins the names of the versions that prescale rolls out itself, to idle instances only. The group so holds all of
 * such a rollout's state, and any process can carry it on.
 */
export const WHEN_IDLE = 'prescale-idle-';

export function isRollingWhenIdle({ versions = [], updatePolicy, status }: Group): boolean {
  const isOurs = versions.length > 0 && versions.every(({ name }) => name?.startsWith(WHEN_IDLE));
  return isOurs && updatePolicy?.type !== 'PROACTIVE' && status?.versionTarget?.isReached !== true;
}

/** The outdated instances to take next: idle ones, and no more than leave `maxUnavailable` out of service. */
export function nextToUpdate(group: Group, fleet: Fleet, isBusy: (name: string) => boolean): Instance[] {
  const { versions = [], updatePolicy } = group;
  const isOutdated = ({ version }: Instance) =>
    version !== undefined &&
    !versions.some(
      ({ name, instanceTemplate }) => name === version.name && instanceTemplate === version.instanceTemplate,
    );
  const unavailable = [...fleet.stuck, ...fleet.starting].filter((instance) => !isOutdated(instance)).length;
  // One that is being replaced is no longer listed as a member, and its successor may not be yet.
  const unlisted = Math.max(0, group.targetSize - inDeletionOrder(fleet).length);
  const room = Math.max(1, updatePolicy?.maxUnavailable?.fixed ?? 1) - unavailable - unlisted;
  return inDeletionOrder(fleet)
    .filter((one) => one.instance && isOutdated(one) && !isBusy(one.name))
    .slice(0, Math.max(0, room));
}
