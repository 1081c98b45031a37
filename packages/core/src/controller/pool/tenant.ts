import type { Capacity } from '../../contracts/backend.js';
import type { Mode } from '../../contracts/mode.js';
import type { ReplicaShape } from '../../contracts/packer.js';
import type { Frame } from '../../frame/frame.js';
import { presentNeed } from '../../goal/round.js';
import type { Loop } from '../../loop/create-loop.js';
import type { Sizing, SizingAt } from '../../options/sizing-options.js';
import { capacityToDecideOn } from '../../stages/shadow.js';
import { isFollowed, isStale } from '../freshness.js';
import { type WorkloadFrame, type Occupancy, occupancy, presentReplicas } from './occupancy.js';
import { slackMs } from './reach.js';
import { replicaShapeOf } from './replica-shape.js';

/** When demand passes the quantile that was ordered for, about this share of it goes unserved. */
const MISSED_SHARE = 0.1;

/** What one workload asks of its pool. */
export interface Claim {
  readonly shape: ReplicaShape;
  readonly present: number;
  /** The replicas that its demand keeps busy, if that is known. */
  readonly busy: number | undefined;
  /** Why the claim may be too low, if it may. */
  readonly doubt: string | undefined;
  readonly burst: boolean;
  /** The share of its demand that may go unserved. */
  readonly risk: number;
  readonly between: (fromMs: number, toMs: number) => Occupancy;
}

/** A workload as its pool sees it: by its latest frame, so that neither loop waits for the other. */
export interface Tenant {
  readonly name: string;
  /** Nothing, until the workload's capacity and shape have been read. */
  claim(poolFrame: Frame): Claim | undefined;
}

export function createTenant(name: string, loop: Loop, sizingAt: SizingAt): Tenant {
  let latest:
    | {
        frame: WorkloadFrame;
        decidedOn: Capacity;
        busy: number | undefined;
        shape: ReplicaShape;
        sizing: Sizing;
        mode: () => Mode;
      }
    | undefined;
  loop.frames$.subscribe((whole) => {
    const { now, intervalMs, plan, limits, outcome, settings, capacity, runtime } = whole;
    const shape = replicaShapeOf(whole);
    if (!capacity || !shape) return;
    latest = {
      frame: { now, intervalMs, plan, limits, outcome, settings, capacity },
      decidedOn: capacityToDecideOn(whole)!,
      busy: presentNeed(whole),
      shape,
      sizing: sizingAt(whole),
      mode: runtime.mode,
    };
  });

  return {
    name,
    claim({ now, intervalMs, runtime }) {
      if (!latest) return undefined;
      const { decidedOn, busy, shape, sizing, mode } = latest;
      const stale = isStale(latest.frame, now);
      const counts = !stale && isFollowed(mode(), runtime.mode());
      const frame = counts ? { ...latest.frame, capacity: decidedOn } : latest.frame;
      const present = presentReplicas(frame);
      const slack = slackMs(frame.intervalMs, intervalMs);
      return {
        shape,
        present,
        busy,
        doubt: stale ? 'its plan is stale' : counts && !frame.plan.complete ? 'its demand is missing' : undefined,
        burst: counts && frame.plan.burst,
        risk: sizing.goal ?? MISSED_SHARE * (1 - sizing.quantile),
        between: (fromMs, toMs) =>
          counts ? occupancy(frame, sizing, fromMs, toMs + slack) : { expected: present, surprise: 0 },
      };
    },
  };
}
