import { type Context, MINUTE_MS, toPrescaleError } from '@prescale/core';
import { createOperations } from '../google/operations.js';
import { standingWarning } from '../shared/standing-warning.js';
import { type Compute, type Group, OPERATION_CODES } from './compute.js';
import { scalesIn } from './floor.js';
import { findNote, withNotes } from './notes.js';
import type { GroupState } from './state.js';
import { isEven } from './zones.js';

const NOTE = 'original redistribution PROACTIVE';
// A change that was refused would mostly be refused again.
const TRY_AGAIN_MS = 5 * MINUTE_MS;

const wantsEvenZones = ({ distributionPolicy: { zones = [], targetShape = 'EVEN' } = {} }: Group) =>
  zones.length > 1 && targetShape === 'EVEN';

/** Whether the group evens out its zones by deleting instances, busy or not. */
export function redistributes(group: Group): boolean {
  return wantsEvenZones(group) && group.updatePolicy?.instanceRedistributionType !== 'NONE';
}

export const isSuspended = ({ description }: Group): boolean => findNote(description, NOTE) !== undefined;

/** Turns a regional group's redistribution off, and on again. */
export interface Redistribution {
  /** Whether `suspend` would write. */
  isDue(state: GroupState, now: number): boolean;
  /** A refusal is only reported, as it must not keep the group from growing. */
  suspend(state: GroupState, context: Context): Promise<void>;
  /** Resolves to `true` while its write is under way. */
  restore(state: GroupState, context: Context): Promise<boolean>;
}

export function createRedistribution(compute: Compute): Redistribution {
  // Apart from those of scaling, so that neither waits for the other.
  const operations = createOperations(compute, OPERATION_CODES);
  const warnAtRisk = standingWarning('mig-busy-hosts-at-risk');
  const warnUneven = standingWarning('mig-zones-uneven');
  let triedAt = -Infinity;

  // Compute Engine allows an autoscaled group to do without it only while the autoscaler does not scale in.
  const isDue = ({ group, autoscaler }: GroupState, now: number) =>
    redistributes(group) && !(autoscaler && scalesIn(autoscaler)) && Math.abs(now - triedAt) >= TRY_AGAIN_MS;

  function write(group: Group, type: string | undefined, notes: string[], context: Context) {
    const { fingerprint, description } = group;
    const updatePolicy = type && { instanceRedistributionType: type };
    const patch = { fingerprint, description: withNotes(description, notes), updatePolicy };
    return operations.send(compute.patchGroup(patch), {}, context);
  }

  return {
    isDue,

    async suspend(state, context) {
      if (!redistributes(state.group)) warnAtRisk(undefined, context);
      try {
        const { failure } = await operations.follow(context);
        if (failure) throw failure;
        if (!isDue(state, context.now)) return;
        triedAt = context.now;
        await write(state.group, 'NONE', [NOTE], context);
      } catch (error) {
        if (context.signal.aborted) throw error;
        const why = toPrescaleError(error).message;
        warnAtRisk(
          `The group may delete busy instances to even out its zones, as that cannot be stopped: ${why}`,
          context,
        );
      }
    },

    async restore({ group, fleet }, context) {
      triedAt = -Infinity;
      if ((await operations.follow(context)).open.length > 0) return true;
      if (!isSuspended(group)) return false;
      const isStillOurs = wantsEvenZones(group) && !redistributes(group);
      const isBlocked = isStillOurs && !isEven(group, fleet);
      const uneven = 'Redistribution stays off until no zone has two instances more than another. Even out the zones';
      warnUneven(isBlocked ? uneven : undefined, context);
      if (!isBlocked) await write(group, isStillOurs ? 'PROACTIVE' : undefined, [], context);
      return !isBlocked;
    },
  };
}
