import type { Trace } from '@prescale/core/simulate';
import { readCsv } from './read-csv.js';
import { isSnapshot, readSnapshot } from './read-snapshot.js';
import { toTrace } from './to-trace.js';

/** The trace in a CSV file or a snapshot, whatever the file is called. */
export async function readTrace(file: string, timezone: string): Promise<Trace> {
  return toTrace(file, (await isSnapshot(file)) ? readSnapshot(file) : readCsv(file, timezone));
}
