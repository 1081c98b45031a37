/** One step of a snapshot's demand. */
export interface Row {
  /** Epoch milliseconds. */
  readonly time: number;
  /** NaN if the row has none. */
  readonly value: number;
  /** The side signals, by name, if it has any. */
  readonly sides?: Readonly<Record<string, number>>;
}
