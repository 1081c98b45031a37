import type { ReadingOptions } from './options.js';
import { readCsv } from './read-csv.js';
import { isSnapshot, readSnapshot } from './read-snapshot.js';
import type { Reading, ReadingContext } from './reading.js';
import { toTrace } from './to-trace.js';

/** The trace in a CSV file or a snapshot, whatever the file is called. */
export async function readTrace(file: string, options: ReadingOptions, context: ReadingContext): Promise<Reading> {
  context.progress?.();
  const rows = (await isSnapshot(file)) ? readSnapshot(file) : readCsv(file, options.timezone ?? 'UTC');
  return { trace: await toTrace(file, rows), label: 'value', recorded: {} };
}
