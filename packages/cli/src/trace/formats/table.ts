/** A row that is not blank. */
export interface TableRow {
  readonly cells: readonly string[];
  /** Absent where the format has no lines to speak of. */
  readonly line?: number;
  /** Why the row could not be split into its cells. */
  readonly fault?: string;
  /** Which series it is of, where several are listed together. */
  readonly series?: string;
}

/** What every format is turned into. */
export interface Table {
  /** One for each column: empty where it has none. */
  readonly names: readonly string[];
  readonly delimiter?: string;
  /** What a row is, if the format itself says so. */
  readonly kind?: 'requests' | 'samples';
  /** In batches, to be read once. */
  readonly rows: AsyncIterable<readonly TableRow[]> | Iterable<readonly TableRow[]>;
}

/** So many rows show the layout. */
export const HEAD_ROWS = 2000;
