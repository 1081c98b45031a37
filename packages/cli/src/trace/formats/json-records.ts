import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { type Cells, HEAD_ROWS, type Lines, rowsOfLines, type Table } from './table.js';

const DEEPEST = 6;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** A value as a cell. What is neither text nor a number is empty. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value.trim() : typeof value === 'number' ? `${value}` : '';

/** The value in a JSON text, or undefined. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Forgives a comma after the record, and the bare NaN and Infinity that Python writes. */
const parseLine = (text: string): unknown =>
  tryJson(text) ?? tryJson(text.replace(/,\s*$|,(?=\}\s*$)/, '').replace(/(?<=": ?)(NaN|-?Infinity)\b/g, '"$1"'));

export function jsonLinesTable(job: Job, first: readonly string[], all: Lines): Table {
  const { names, cellsOf } = fieldsOf(job, first.slice(0, HEAD_ROWS).map(parseLine));
  return { names, rows: rowsOfLines(all, (line) => cellsOf(parseLine(line)), 'it is not a whole JSON object') };
}

/** Makes a column of each field that some records have. A nested one is named with dots. */
export function fieldsOf(job: Job, records: unknown[]): { names: string[]; cellsOf: (one: unknown) => Cells } {
  const fields = new Map<string, string[]>();
  const visit = (value: unknown, path: string[]): void => {
    if (fields.size >= LIMITS.columns) return;
    if (!isObject(value)) return void fields.set(path.join('.'), path);
    if (path.length >= DEEPEST || (path.length > 0 && Array.isArray(value) && value.length > 2)) return;
    for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
  };
  for (const record of records) if (isObject(record)) visit(record, []);
  if (fields.size === 0) throw job.refuse('its JSON must be a list of records, or have one on each line');
  const paths = [...fields.values()];
  const inside = (value: unknown, key: string): unknown => (isObject(value) ? value[key] : undefined);
  const cellsOf = (record: unknown): Cells =>
    isObject(record) ? paths.map((path) => textOf(path.reduce(inside, record))) : undefined;
  return { names: [...fields.keys()], cellsOf };
}
