import type { Mode } from '../contracts/mode.js';
import type { Frame } from '../frame/frame.js';

const STALE_AFTER_INTERVALS = 3;

/** Whether a loop's frame is too old to say what that loop will do. */
export function isStale(frame: Pick<Frame, 'now' | 'intervalMs'>, now: number): boolean {
  return Math.abs(now - frame.now) > STALE_AFTER_INTERVALS * frame.intervalMs;
}

/** Whether one loop should reckon with another's plan: if that is carried out, or if both decide only on paper. */
export function isFollowed(its: Mode, own: Mode): boolean {
  return its === 'active' || (its === 'shadow' && own === 'shadow');
}
