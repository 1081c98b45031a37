import type { Capacity } from '../contracts/backend.js';
import { PaperFleet, type SavedFleet } from '../fleet/paper-fleet.js';
import type { Frame } from '../frame/frame.js';
import { withState } from './stage.js';

const KEY = 'prescale/shadow';

type Shadow = { readonly time: number; readonly fleet: SavedFleet } | undefined;

function paperFleetOf({ state, now, runtime, plan }: Frame): PaperFleet | undefined {
  const shadow = state[KEY] as Shadow;
  return shadow && shadow.time <= now && runtime.mode() === 'shadow'
    ? PaperFleet.restore(plan.leadMs, shadow.fleet)
    : undefined;
}

/** The capacity that a decision starts from: the backend's or, in shadow mode, what `active` would have had by now. */
export function capacityToDecideOn(frame: Frame): Capacity | undefined {
  const { capacity, now } = frame;
  const paper = capacity && paperFleetOf(frame)?.capacityAt(now);
  if (!paper) return capacity;
  // What another autoscaler runs above our floor, it would have run anyway.
  const theirs = capacity.desired > capacity.requested ? capacity.desired : 0;
  const desired = Math.max(paper.requested, theirs);
  const ready = Math.max(paper.ready, Math.min(capacity.ready, theirs));
  const { min, max, step } = capacity;
  return { requested: paper.requested, desired, ready, starting: desired - ready, min, max, step };
}

/** In shadow mode, carries out the frame's decision on paper. Any other mode forgets that fleet. */
export function withShadow(frame: Frame): Frame {
  const { decision, now, runtime, plan } = frame;
  if (!decision || runtime.mode() !== 'shadow')
    return isOnPaper(frame) && decision ? withState(frame, KEY, undefined) : frame;
  const fleet = paperFleetOf(frame) ?? new PaperFleet(plan.leadMs, decision.requested);
  fleet.scaleTo(decision.desired, now);
  return withState(frame, KEY, { time: now, fleet: fleet.save() });
}

/** Whether the decision was made for the paper fleet, so that it says nothing of the real one. */
export const isOnPaper = ({ state }: Frame): boolean => state[KEY] !== undefined;
