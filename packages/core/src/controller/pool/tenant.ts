import type { Mode } from '../../contracts/mode.js';
import type { ReplicaShape } from '../../contracts/packer.js';
import type { Frame } from '../../frame/frame.js';
import type { Loop } from '../../loop/create-loop.js';
import { type Sizing, sizingByFrame, type SizingOptions } from '../../options/sizing-options.js';
import { isFollowed, isStale } from '../freshness.js';
import { type WorkloadFrame, type Occupancy, occupancy, presentReplicas } from './occupancy.js';
import { slackMs } from './reach.js';
import { replicaShapeOf } from './replica-shape.js';

/** What one workload asks of its pool. */
export interface Claim {
  readonly shape: ReplicaShape;
  readonly present: number;
  /** Why the claim may be too low, if it may. */
  readonly doubt: string | undefined;
  readonly burst: boolean;
  between(fromMs: number, toMs: number): Occupancy;
}

/** A workload as its pool sees it: by its latest frame, so that neither loop waits for the other. */
export interface Tenant {
  readonly name: string;
  /** Nothing, until the workload's capacity and shape have been read. */
  claim(poolFrame: Frame): Claim | undefined;
}

export function createTenant(name: string, loop: Loop, options: SizingOptions): Tenant {
  const sizingAt = sizingByFrame(options);
  let latest: { frame: WorkloadFrame; shape: ReplicaShape; sizing: Sizing; mode: () => Mode } | undefined;
  loop.frames$.subscribe((whole) => {
    const { now, intervalMs, plan, limits, outcome, capacity, runtime } = whole;
    const shape = replicaShapeOf(whole);
    if (!capacity || !shape) return;
    latest = {
      frame: { now, intervalMs, plan, limits, outcome, capacity },
      shape,
      sizing: sizingAt(whole),
      mode: runtime.mode,
    };
  });

  return {
    name,
    claim({ now, intervalMs, runtime }) {
      if (!latest) return undefined;
      const { frame, shape, sizing, mode } = latest;
      const present = presentReplicas(frame);
      const stale = isStale(frame, now);
      const counts = !stale && isFollowed(mode(), runtime.mode());
      const slack = slackMs(frame.intervalMs, intervalMs);
      return {
        shape,
        present,
        doubt: stale ? 'its plan is stale' : counts && !frame.plan.complete ? 'its demand is missing' : undefined,
        burst: counts && frame.plan.burst,
        between: (fromMs, toMs) =>
          counts ? occupancy(frame, sizing, fromMs, toMs + slack) : { order: present, keep: present },
      };
    },
  };
}
