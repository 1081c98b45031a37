import type { Backend } from '../../contracts/backend.js';
import type { ReplicaShape } from '../../contracts/packer.js';
import type { Frame, Stage } from '../../frame/frame.js';
import { effect, withFailure } from '../../stages/effect.js';
import { withState } from '../../stages/stage.js';

const KEY = 'prescale/replica-shape';

/** A stage of a pooled workload that notes what a replica asks of a node. After a failure, the last answer stands. */
export function watchReplicaShape(backend: Backend): Stage {
  return effect(async (frame, calls) => {
    if (!frame.capacity) return frame;
    try {
      return withState(frame, KEY, await calls.run((context) => backend.replicaShape!(context)));
    } catch (thrown) {
      return withFailure(frame, 'shape-failed', 'Could not read what a replica asks of a node', thrown);
    }
  });
}

export const replicaShapeOf = ({ state }: Frame): ReplicaShape | undefined => state[KEY] as ReplicaShape | undefined;
