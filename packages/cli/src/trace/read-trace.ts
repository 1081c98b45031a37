import { collect } from './collect.js';
import { openBytes } from './formats/bytes.js';
import { openTable } from './formats/open-table.js';
import { createJob } from './job.js';
import { findLayout } from './layout/layout.js';
import type { ReadingOptions } from './options.js';
import type { Reading, ReadingContext } from './reading.js';
import { toReading } from './to-reading.js';

/**
 * The trace in a file, or in standard input for `-`. Its bytes become a table, whose first rows show the layout;
 * then each row is read once, and put on a grid. What could be misread is refused, or told to `warn`.
 */
export async function readTrace(file: string, options: ReadingOptions, context: ReadingContext): Promise<Reading> {
  const job = createJob(file === '-' ? 'standard input' : file, options);
  const source = openBytes(job, file, context);
  try {
    const layout = await findLayout(job, await openTable(job, source.bytes));
    const reading = toReading(layout, await collect(layout));
    for (const note of job.notes()) context.warn(note);
    return reading;
  } finally {
    source.close();
  }
}
