/** Recorded or generated demand, at an even step. */
export interface Trace {
  /** The time of the first value, in epoch milliseconds. */
  readonly start: number;
  readonly stepMs: number;
  /** NaN where nothing was recorded. */
  readonly values: ArrayLike<number>;
  /** Side signals at the same times, by name. */
  readonly sides?: Readonly<Record<string, ArrayLike<number>>>;
}
