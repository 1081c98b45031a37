/** One measurement, and where in its file it was. */
export interface Row {
  /** Epoch milliseconds. */
  readonly time: number;
  /** NaN if the row has none. */
  readonly value: number;
  /** The side signals, by name, in a file that has any. */
  readonly sides?: Readonly<Record<string, number>>;
  readonly line: number;
}
