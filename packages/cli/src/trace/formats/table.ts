/** A row that is not blank. */
export interface TableRow {
  readonly cells: readonly string[];
  /** Absent where the format has no lines to speak of. */
  readonly line?: number;
  /** Why the row could not be split into its cells. */
  readonly fault?: string;
}

/** What every format is turned into. */
export interface Table {
  /** One for each column: empty where it has none. */
  readonly names: readonly string[];
  /** The first rows, from which the layout is found. */
  readonly head: readonly TableRow[];
  readonly delimiter?: string;
  /** Whether the format itself says that each row is a sample. */
  readonly isSeries?: boolean;
  /** All rows, the head included, in batches. Only the `wanted` columns need be filled. Call it once. */
  rows(wanted: readonly number[]): AsyncIterable<readonly TableRow[]> | Iterable<readonly TableRow[]>;
}

export const HEAD_ROWS = 2000;

/** A table that is in memory already. */
export function seriesTable(names: readonly string[], rows: readonly TableRow[]): Table {
  return { names, head: rows.slice(0, HEAD_ROWS), isSeries: true, rows: () => [rows] };
}
