import { optionError } from '../options/check-options.js';
import type { Clock } from '../time/clock.js';
import { type Duration, parseDuration } from '../time/duration.js';

/** A clock that moves only when told to. */
export interface VirtualClock extends Clock {
  /** Moves on `by` milliseconds or a duration, firing each timer at its time and letting what it starts settle. */
  advance(by: number | Duration): Promise<void>;
  /** Jumps to `time` in epoch milliseconds, forwards or back, as when a machine's clock is set. Timers still wait out their delays. */
  set(time: number): void;
}

interface Timer {
  dueAt: number;
  callback: () => void;
}

// Taken as this loads, so that a test runner's fake timers do not stop virtual time.
const realSetImmediate = setImmediate;

/** Lets the process's other work run. */
export const yieldTurn = (): Promise<void> => new Promise((resolve) => realSetImmediate(resolve));

function requireTime(name: string, time: number): void {
  if (!Number.isFinite(time)) throw optionError([name], 'needs a time in epoch milliseconds');
}

/** Makes a virtual clock that reads `start`, in epoch milliseconds. */
export function createVirtualClock(start = 0): VirtualClock {
  requireTime('createVirtualClock', start);
  let now = start;
  const timers = new Set<Timer>();
  const earliest = (): Timer | undefined => [...timers].sort((a, b) => a.dueAt - b.dueAt)[0];

  return {
    now: () => now,
    pause: () => Promise.resolve(),
    after(ms, callback) {
      const timer = { dueAt: now + ms, callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    set(time) {
      requireTime('set', time);
      for (const timer of timers) timer.dueAt += time - now;
      now = time;
    },
    async advance(by) {
      const ms = typeof by === 'string' ? parseDuration(by) : by;
      if (!(Number.isFinite(ms) && ms >= 0))
        throw optionError(['advance'], 'needs milliseconds or a duration, of 0 or more');
      const end = now + ms;
      await yieldTurn();
      for (let timer = earliest(); timer && timer.dueAt <= end; timer = earliest()) {
        timers.delete(timer);
        now = Math.max(now, timer.dueAt);
        timer.callback();
        await yieldTurn();
      }
      now = end;
    },
  };
}
