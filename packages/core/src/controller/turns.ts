import type { TakeTurn } from '../loop/create-loop.js';
import type { Clock } from '../time/clock.js';
import { SECOND_MS } from '../time/duration.js';

const AT_ONCE = 4;
/** A loop that gets no turn in this time decides without its history. */
const LONGEST_WAIT_MS = 10 * SECOND_MS;
/** A source that hangs must not keep the turn from the others. */
const LONGEST_TURN_MS = 10 * SECOND_MS;

/**
 * Lets a few loops at a time load and learn their histories, in the order in which they ask. No turn runs out while
 * the process `isBusy`: on a slow one ever more loops would learn at once, until all ran out of time.
 */
export function createTurns(clock: Clock, isBusy: () => boolean): TakeTurn {
  const waiting = new Set<() => void>();
  let taken = 0;

  function begin(): () => void {
    let isOver = false;
    const end = (): void => {
      if (isOver) return;
      isOver = true;
      cancelTimer();
      taken--;
      waiting.values().next().value?.();
    };
    const runOut = (): void => {
      if (isBusy()) cancelTimer = clock.after(SECOND_MS, runOut);
      else end();
    };
    let cancelTimer = clock.after(LONGEST_TURN_MS, runOut);
    taken++;
    return end;
  }

  return () =>
    new Promise((resolve) => {
      if (taken < AT_ONCE) return resolve(begin());
      const admit = (): void => {
        waiting.delete(admit);
        giveUp();
        resolve(begin());
      };
      const giveUp = clock.after(LONGEST_WAIT_MS, () => {
        waiting.delete(admit);
        resolve(undefined);
      });
      waiting.add(admit);
    });
}
