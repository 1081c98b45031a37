const MB = 2 ** 20;

/** What bounds the time and memory of reading. Each is far above what a real export holds. */
export const LIMITS = {
  /** Of a file, once it is unpacked. */
  bytes: 65_536 * MB,
  /** Of what must be held whole: a JSON document or a snapshot. */
  wholeBytes: 64 * MB,
  /** Characters. A line of a log may hold a prompt. */
  line: 4 * MB,
  columns: 2000,
  /** How many times larger than its gzip a text may be. The format's own most is about 1,030. */
  inflation: 600,
  /** Rows of a series times the columns that are read. */
  values: 5_000_000,
  /** The same for series that are listed one after another, which are held as text until all are known. */
  listedValues: 2_000_000,
  /** Rows in a run that all have one time. */
  rowsAtOnce: 1_000_000,
  /** Nearly four years of minutes. */
  steps: 2_000_000,
  /** At a long step a stray row from 1970 is within `steps`, so the span has a limit of its own. */
  days: 2000,
} as const;

export const megabytes = (bytes: number): string => `${bytes / MB} MB`;
