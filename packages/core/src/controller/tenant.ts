import type { ReplicaShape } from '../contracts/packer.js';
import type { Frame } from '../frame/frame.js';
import type { Loop } from '../loop/create-loop.js';
import type { Sizing } from '../options/sizing-options.js';
import { type Informed, type Occupancy, occupancy, presentReplicas } from './occupancy.js';
import { replicaShapeOf } from './replica-shape.js';

/** A plan that is this many of its workload's intervals old no longer says what that workload will do. */
const STALE_AFTER_INTERVALS = 3;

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

/** The pool reads a plan up to a tick of the workload's late, and a node is counted up to a tick of its own late. */
export const slackMs = (workloadIntervalMs: number, poolIntervalMs: number): number =>
  workloadIntervalMs + poolIntervalMs;

export function createTenant(name: string, loop: Loop, sizing: Sizing): Tenant {
  let latest: Informed | undefined;
  loop.frames$.subscribe((frame) => {
    if (frame.capacity) latest = frame as Informed;
  });

  return {
    name,
    claim({ now, intervalMs, runtime }) {
      const frame = latest;
      const shape = frame && replicaShapeOf(frame);
      if (!frame || !shape) return undefined;
      const present = presentReplicas(frame);
      const isStale = Math.abs(now - frame.now) > STALE_AFTER_INTERVALS * frame.intervalMs;
      // Nodes are not bought for a plan that nobody carries out, except on paper.
      const isFollowed =
        !isStale && (loop.mode === 'active' || (loop.mode === 'shadow' && runtime.mode() === 'shadow'));
      const lacksData = isFollowed && !frame.plan.complete;
      const slack = slackMs(frame.intervalMs, intervalMs);
      return {
        shape,
        present,
        doubt: isStale ? 'its plan is stale' : lacksData ? 'its demand is missing' : undefined,
        burst: isFollowed && frame.plan.burst,
        between: (fromMs, toMs) =>
          isFollowed ? occupancy(frame, sizing, fromMs, toMs + slack) : { order: present, keep: present },
      };
    },
  };
}
