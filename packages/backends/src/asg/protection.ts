import type { Context } from '@prescale/core';
import type { Machine } from '../cloud-policy/cloud.js';
import { inBatches } from '../shared/in-batches.js';
import { type AutoScalingCall, type Described, writeTags } from './auto-scaling.js';

/** Which instances of a group are protected from scale-in, kept up to date with its own writes. */
export interface Protection {
  by(id: string): Machine['protectedBy'];
  /** Leaves an operator's protection as it is. */
  set(ids: readonly string[], isOn: boolean, context: Context): Promise<void>;
}

// Protection is a bare flag, so these tags of the group let a later process tell prescale's from an operator's.
const TAG = 'prescale/protected-';
// A tag holds 256 characters, and a group has 50 tags. The end of an ID is enough to tell it within one group.
const ID_END = 8;
const IDS_IN_A_TAG = 28;
const IDS_IN_A_CALL = 50;

export function protectionOf(call: AutoScalingCall, group: Described): Protection {
  const { AutoScalingGroupName, Instances = [], Tags = [] } = group;
  const tags = Tags.filter(({ Key }) => Key?.startsWith(TAG));
  const noted = new Set(tags.flatMap(({ Value = '' }) => Value.split(' ')));
  const flagged = Instances.filter((one) => one.ProtectedFromScaleIn).map(({ InstanceId = '' }) => InstanceId);
  const ours = new Set(flagged.filter((id) => noted.has(id.slice(-ID_END))));
  const theirs = new Set(flagged.filter((id) => !ours.has(id)));
  let keys = tags.map(({ Key = '' }) => Key);

  async function note(ids: readonly string[], context: Context) {
    const ends = ids.map((id) => id.slice(-ID_END));
    const next = Object.fromEntries(inBatches(ends, IDS_IN_A_TAG).map((some, index) => [TAG + index, some.join(' ')]));
    await writeTags(call, group, { ...Object.fromEntries(keys.map((key) => [key, undefined])), ...next }, context);
    keys = Object.keys(next);
  }

  return {
    by: (id) => (ours.has(id) ? 'prescale' : theirs.has(id) ? 'operator' : undefined),

    async set(ids, isOn, context) {
      // AWS refuses the whole call for one instance that is not in service.
      const isInService = (id: string) =>
        Instances.some((one) => one.InstanceId === id && one.LifecycleState === 'InService');
      const changing = ids.filter((id) => isInService(id) && !theirs.has(id) && ours.has(id) !== isOn);
      if (changing.length === 0) return;
      // In this order, so that no flag of prescale's is ever without its note.
      if (isOn) await note([...ours, ...changing], context);
      for (const InstanceIds of inBatches(changing, IDS_IN_A_CALL)) {
        const change = { AutoScalingGroupName, InstanceIds, ProtectedFromScaleIn: isOn };
        await call(
          'autoscaling:SetInstanceProtection',
          (aws, sending) => aws.setInstanceProtection(change, sending),
          context,
        );
        for (const id of InstanceIds) ours[isOn ? 'add' : 'delete'](id);
      }
      if (!isOn) await note([...ours], context);
    },
  };
}
