import type { Capacity } from '../contracts/backend.js';
import type { Frame } from '../frame/frame.js';
import { announceMisses, countMisses, missedShare, type Misses, NO_MISSES } from '../goal/misses.js';
import { busiest, plausibleNeed } from '../goal/round.js';
import type { Sizing } from '../options/sizing-options.js';
import { withState } from './stage.js';

const KEY = 'prescale/misses';

/** Adds to a decision how its workload stands with its goal, if it has one, and says when that changes. */
export function withGoalStatus(frame: Frame, capacity: Capacity, sizing: Sizing, elapsedMs: number): Frame {
  const { goal: share, settings, decision, runtime } = frame;
  if (share === undefined || !settings || !decision) return frame;
  // What was missed under another goal, other limits or another unit says nothing of these.
  const demands = Object.values(frame.demands);
  const terms = [
    share,
    sizing.minReplicas,
    sizing.maxReplicas,
    ...demands.map(({ history }) => history?.revision),
  ].join();
  const state = frame.state[KEY] as { terms: string; misses: Misses } | undefined;
  const before = state?.terms === terms ? state.misses : NO_MISSES;
  const isFollowed = runtime.mode() === 'active' || runtime.mode() === 'shadow';
  const need = plausibleNeed(frame, sizing.maxReplicas);
  const seen = busiest(frame.demands)?.strain;
  // What the real fleet missed says nothing of one on paper.
  const strain = seen && runtime.mode() === 'shadow' ? { ...seen, missed: undefined } : seen;
  const misses = countMisses(before, { need, strain, capacity, decision, isFollowed, elapsedMs }, share);
  for (const notice of announceMisses(before, misses, share)) runtime.emit(notice);
  const goal = { share, missed: missedShare(misses), cause: misses.cause, settings };
  return withState({ ...frame, decision: { ...decision, goal } }, KEY, { terms, misses });
}
