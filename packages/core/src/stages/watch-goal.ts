import type { Capacity } from '../contracts/backend.js';
import type { Frame } from '../frame/frame.js';
import { announceMisses, countMisses, missedShare, type Misses, NO_MISSES } from '../goal/misses.js';
import { presentNeed } from '../goal/need.js';
import { withState } from './stage.js';

const KEY = 'prescale/misses';

/** Adds to a decision how its workload stands with its goal, if it has one, and says when that changes. */
export function withGoalStatus(frame: Frame, capacity: Capacity, elapsedMs: number): Frame {
  const { goal: share, settings, decision, runtime } = frame;
  if (share === undefined || !settings || !decision) return frame;
  const before = (frame.state[KEY] ?? NO_MISSES) as Misses;
  const isFollowed = runtime.mode() === 'active' || runtime.mode() === 'shadow';
  const misses = countMisses(before, { need: presentNeed(frame), capacity, decision, isFollowed, elapsedMs }, share);
  for (const notice of announceMisses(before, misses, share)) runtime.emit(notice);
  const goal = { share, missed: missedShare(misses), cause: misses.cause, settings };
  return withState({ ...frame, decision: { ...decision, goal } }, KEY, misses);
}
