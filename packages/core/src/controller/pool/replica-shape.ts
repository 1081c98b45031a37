import type { Backend } from '../../contracts/backend.js';
import type { ReplicaShape } from '../../contracts/packer.js';
import { toPrescaleError } from '../../errors.js';
import { failure } from '../../frame/calls.js';
import type { Frame, Stage } from '../../frame/frame.js';
import { effect } from '../../stages/effect.js';
import { withState } from '../../stages/stage.js';

const KEY = 'prescale/replica-shape';

/** A stage of a pooled workload that notes what a replica asks of a node. After a failure, the last answer stands. */
export function watchReplicaShape(backend: Backend): Stage {
  return effect(async (frame, calls) => {
    if (!frame.capacity) return frame;
    try {
      return withState(frame, KEY, await calls.run((context) => backend.replicaShape!(context)));
    } catch (thrown) {
      const error = toPrescaleError(thrown);
      frame.runtime.emit(failure('shape-failed', 'Could not read what a replica asks of a node', error));
      return { ...frame, errors: [...frame.errors, error] };
    }
  });
}

export const replicaShapeOf = ({ state }: Frame): ReplicaShape | undefined => state[KEY] as ReplicaShape | undefined;
