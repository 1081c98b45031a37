import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { type Lines, rowsOfLines } from './lines.js';
import { peek } from './peek.js';
import { HEAD_ROWS, type Table } from './table.js';

type Cells = string[] | undefined;

const DEEPEST = 6;
/** Lines of a log can be long, so the head is bounded in characters too. */
const HEAD_CHARACTERS = 2 ** 21;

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

export async function jsonLinesTable(job: Job, text: AsyncIterable<Lines>): Promise<Table> {
  const [first, all] = await peek(text, HEAD_CHARACTERS);
  const opening = first.flatMap(({ lines }) => lines).slice(0, HEAD_ROWS);
  const { names, cellsOf } = fieldsOf(job, opening.map(parseLine));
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
