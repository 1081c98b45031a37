/** One measurement, and where in its file it was. */
export interface Row {
  /** Epoch milliseconds. */
  readonly time: number;
  /** NaN if the row has none. */
  readonly value: number;
  readonly line: number;
}
