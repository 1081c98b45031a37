import type { Clock } from '../time/clock.js';

interface Schedule {
  tick: () => Promise<unknown>;
  /** Cuts short the tick under way. */
  interrupt: () => void;
  clock: Clock;
  intervalMs: number;
  /** Delays every tick after the first. */
  offsetMs: number;
  signal: AbortSignal | undefined;
}

/** Ticks at once, then at each multiple of the interval. Those that pass during a slow tick are skipped. */
export async function runUntilAborted(schedule: Schedule): Promise<void> {
  const { tick, interrupt, clock, intervalMs, offsetMs, signal } = schedule;
  let wake = (): void => {};
  const stop = (): void => {
    interrupt();
    wake();
  };
  const sleep = (ms: number): Promise<void> =>
    new Promise((resolve) => {
      const cancel = clock.after(ms, resolve);
      wake = () => (cancel(), resolve());
    });

  signal?.addEventListener('abort', stop);
  while (!signal?.aborted) {
    await tick();
    const due = (Math.floor((clock.now() - offsetMs) / intervalMs) + 1) * intervalMs + offsetMs;
    // A timer may fire a moment early. A clock that was set back, though, is not waited for.
    for (let left = due - clock.now(); left > 0 && left <= intervalMs && !signal?.aborted; left = due - clock.now()) {
      await sleep(left);
    }
  }
  signal?.removeEventListener('abort', stop);
}
