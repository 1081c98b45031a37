import { type Clock, systemClock } from '../time/clock.js';

/** A clock that moves only when told to. */
export interface VirtualClock extends Clock {
  /** Moves on by `ms`, firing each timer at its time and letting what it starts settle. */
  advance(ms: number): Promise<void>;
  /** Jumps to `time`, forwards or back, as when a machine's clock is set. Timers still wait out their delays. */
  set(time: number): void;
}

interface Timer {
  dueAt: number;
  callback: () => void;
}

/** Makes a virtual clock that reads `start`, in epoch milliseconds. */
export function createVirtualClock(start = 0): VirtualClock {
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
      for (const timer of timers) timer.dueAt += time - now;
      now = time;
    },
    async advance(ms) {
      const end = now + ms;
      await systemClock.pause();
      for (let timer = earliest(); timer && timer.dueAt <= end; timer = earliest()) {
        timers.delete(timer);
        now = Math.max(now, timer.dueAt);
        timer.callback();
        await systemClock.pause();
      }
      now = end;
    },
  };
}
