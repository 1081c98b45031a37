/** Time, as an input: the system's in a controller, a virtual one in a backtest or a test. */
export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Calls back after `ms`. Returns a function that cancels that. */
  after(ms: number, callback: () => void): () => void;
  /** Lets other work run, between slices of a long job. */
  pause(): Promise<void>;
}

/** The machine's own clock and timers. */
export const systemClock: Clock = {
  // eslint-disable-next-line no-restricted-properties -- the one place that reads the system's time
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  pause: () => new Promise((resolve) => setImmediate(resolve)),
};
