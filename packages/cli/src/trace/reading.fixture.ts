import { Readable } from 'node:stream';
import type { ReadingOptions } from './options.js';
import { readTrace } from './read-trace.js';

export const MINUTE = 60_000;
/** An hour before noon on a 13th, so that the day shows itself and the clock passes from AM to PM. */
export const START = Date.UTC(2025, 0, 13, 11);
export const VALUES = Array.from({ length: 90 }, (_, t) => (t === 40 ? NaN : 900 + 12.5 * ((t * 7) % 31) + 5 * t));
export const TRACE = { start: START, stepMs: MINUTE, values: Float64Array.from(VALUES) };

export const iso = (time: number) => new Date(time).toISOString().replace('.000', '');
export const plain = (time: number) => iso(time).slice(0, -1).replace('T', ' ');

/** The clean rows, each written by `row`. A gap's value is empty. */
export const rowsAs = (row: (time: number, value: string, t: number) => string) =>
  VALUES.map((value, t) => row(START + t * MINUTE, Number.isNaN(value) ? '' : `${value}`, t));
export const file = (header: string, rows: string[]) => `${header}\n${rows.join('\n')}\n`;
export const csv = (header: string, row: Parameters<typeof rowsAs>[0]) => file(header, rowsAs(row));
export const ROWS = rowsAs((time, value) => `${iso(time)},${value}`);
export const CLEAN = file('timestamp,value', ROWS);

export const matrix = (...series: object[]) => ({ status: 'success', data: { resultType: 'matrix', result: series } });
export const series = (metric: object, values = VALUES) => ({
  metric,
  values: values.map((value, t) => [(START + t * MINUTE) / 1000, `${value}`]),
});

/** Reads `content` as standard input, in chunks that end inside characters and lines. */
export async function read(content: string | Uint8Array, options: ReadingOptions = {}, chunk = 1021) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunk) }, (_, i) =>
    bytes.subarray(i * chunk, (i + 1) * chunk),
  );
  const warnings: string[] = [];
  const reading = await readTrace('-', options, { warn: (text) => warnings.push(text), stdin: Readable.from(chunks) });
  return { ...reading, warnings };
}

/** The message with which `content` is refused as bad input. */
export async function refused(...args: Parameters<typeof read>): Promise<string> {
  const outcome = await read(...args).catch((error) => error);
  if (outcome.code !== 'invalid-input') throw new Error(`It was not refused: ${outcome.stack ?? outcome.warnings}`);
  return outcome.message;
}
