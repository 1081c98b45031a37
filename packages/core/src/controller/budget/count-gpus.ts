import type { Backend } from '../../contracts/backend.js';
import type { PodShape, ReplicaShape } from '../../contracts/packer.js';
import { toPrescaleError } from '../../errors.js';
import type { Frame, Stage } from '../../frame/frame.js';
import { effect } from '../../stages/effect.js';
import { withState } from '../../stages/stage.js';
import { MINUTE_MS } from '../../time/duration.js';

/** What was last read and when, and whether the try since has failed. */
type Count = { readonly gpus?: number; readonly time?: number; readonly hasFailed?: boolean };

const KEY = 'prescale/budget-gpus';
// A pod template seldom changes.
const READ_EVERY_MS = 10 * MINUTE_MS;

const countIn = ({ state }: Frame): Count => state[KEY] ?? {};

/** The GPUs that all the pods of a replica ask for. */
export function gpusOfShape(shape: ReplicaShape): number {
  const gpusOf = ({ requests }: PodShape) => Object.entries(requests).find(([name]) => name.endsWith('/gpu'))?.[1] ?? 0;
  return (shape.workers ?? []).reduce((sum, pod) => sum + pod.count * gpusOf(pod), gpusOf(shape));
}

/** What `countGpus` has found. A replica that shows none may have a share of a card, or another accelerator. */
export const countedGpus = (frame: Frame): number => Math.max(1, countIn(frame).gpus || 0);

/** A stage that reads a replica's GPUs, for a workload that states none. After a failure, the last answer stands. */
export function countGpus(backend: Backend): Stage {
  return effect(async (frame, calls) => {
    const { gpus, time = -Infinity, hasFailed } = countIn(frame);
    if (!frame.capacity || Math.abs(frame.now - time) < READ_EVERY_MS) return frame;
    try {
      const shape = await calls.run((context) => backend.replicaShape!(context));
      return withState(frame, KEY, { gpus: gpusOfShape(shape), time: frame.now });
    } catch (thrown) {
      calls.throwIfCancelled();
      const cause = toPrescaleError(thrown).message;
      const message = `The budget counts a replica as ${countedGpus(frame)}, as its GPUs cannot be read. Set gpusPerReplica, or see to this: ${cause}`;
      if (!hasFailed || frame.resumed) frame.runtime.emit({ level: 'warning', code: 'gpus-undercounted', message });
      return withState(frame, KEY, { gpus, hasFailed: true });
    }
  });
}
