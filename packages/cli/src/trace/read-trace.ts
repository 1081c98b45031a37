import { collect } from './collect.js';
import { TOKEN_FLAGS } from './flags.js';
import { openBytes } from './formats/bytes.js';
import { openTable } from './formats/open-table.js';
import type { Signals } from './grid/sink.js';
import { createJob } from './job.js';
import { findLayout, type Layout } from './layout/layout.js';
import type { ReadingOptions } from './options.js';
import type { Reading, ReadingContext } from './reading.js';
import { toRequests } from './to-requests.js';

/**
 * The trace in a file, or in standard input for `-`. Its bytes become a table, whose first rows show the layout;
 * then each row is read once, and put on a grid. What could be misread is refused, or told to `warn`.
 */
export async function readTrace(file: string, options: ReadingOptions, context: ReadingContext): Promise<Reading> {
  const job = createJob(file === '-' ? 'standard input' : file, options);
  const source = openBytes(job, file, context);
  try {
    const layout = await findLayout(job, await openTable(job, source.bytes));
    const signals = await collect(layout);
    const read = toReading(layout, signals, options);
    const reading = options.withTokens ? { ...read, ...toRequests(job, layout, signals, read.trace) } : read;
    for (const note of job.notes()) context.warn(note);
    return reading;
  } finally {
    source.close();
  }
}

function toReading({ roles, isLog }: Layout, { start, stepMs, columns }: Signals, { gaps }: ReadingOptions): Reading {
  const values = gaps === 'zero' ? columns[0]!.map((value) => value || 0) : columns[0]!;
  const others = roles.map((role, i) => ({ ...role, signal: columns[i]! })).slice(1);
  const sides = others.flatMap(({ is, name, signal }) => (is === 'side' ? [[name, signal] as const] : []));
  const recorded = others.flatMap(({ is, signal }) =>
    is === 'side' || is in TOKEN_FLAGS ? [] : [[is, signal] as const],
  );
  const { name, columns: from } = roles[0]!;
  return {
    trace: { start, stepMs, values, ...(sides.length > 0 && { sides: Object.fromEntries(sides) }) },
    label: isLog ? `${name || 'requests'} per second` : from.every(({ isNamed }) => isNamed) ? name : 'value',
    recorded: Object.fromEntries(recorded),
  };
}
