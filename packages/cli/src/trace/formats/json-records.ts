import { LIMITS } from '../limits.js';
import type { Job } from '../job.js';
import { peek } from './peek.js';
import { HEAD_ROWS, type Table, type TableRow } from './table.js';
import type { Lines } from './text.js';

type Path = readonly string[];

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
function parseLine(text: string): unknown {
  return (
    tryJson(text) ??
    tryJson(
      text
        .trim()
        .replace(/,$|,(?=\}$)/, '')
        .replace(/(?<=": ?)(NaN|-?Infinity)\b/g, '"$1"'),
    )
  );
}

/** JSON Lines. Each field is a column, and a nested one is named with dots. */
export async function jsonLinesTable(job: Job, text: AsyncIterable<Lines>): Promise<Table> {
  const [first, all] = await peek(text, HEAD_CHARACTERS);
  const opening = first.flatMap(({ lines }) => lines).slice(0, HEAD_ROWS);
  const [names, paths] = fieldsOf(job, opening.map(parseLine));
  const toRows = (lines: readonly string[], from: number, wanted: readonly number[]): TableRow[] => {
    const rows: TableRow[] = [];
    for (const [i, text] of lines.entries()) {
      if (text.trim() === '') continue;
      const [record, line] = [parseLine(text), from + i];
      if (isObject(record)) rows.push({ cells: cellsOf(record, paths, wanted), line });
      else rows.push({ cells: [], line, fault: 'it is not a whole JSON object' });
    }
    return rows;
  };
  return {
    names,
    head: toRows(opening, 1, [...paths.keys()]),
    async *rows(wanted) {
      for await (const { lines, from } of all) yield toRows(lines, from, wanted);
    },
  };
}

/** A JSON list of what JSON Lines would have a line each for. */
export function recordsTable(job: Job, records: readonly unknown[]): Table {
  const opening = records.slice(0, HEAD_ROWS);
  const [names, paths] = fieldsOf(job, opening);
  const toRows = (some: readonly unknown[], wanted: readonly number[]): TableRow[] =>
    some.map((record) => ({ cells: cellsOf(record, paths, wanted) }));
  return { names, head: toRows(opening, [...paths.keys()]), rows: (wanted) => [toRows(records, wanted)] };
}

function fieldsOf(job: Job, records: readonly unknown[]): [names: string[], paths: Path[]] {
  const fields = new Map<string, Path>();
  const visit = (value: unknown, path: Path): void => {
    if (fields.size >= LIMITS.columns) return;
    if (!isObject(value)) return void fields.set(path.join('.'), path);
    if (path.length >= DEEPEST || (path.length > 0 && Array.isArray(value) && value.length > 2)) return;
    for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
  };
  for (const record of records) if (isObject(record)) visit(record, []);
  if (fields.size === 0) throw job.refuse('its JSON has no records with fields');
  return [[...fields.keys()], [...fields.values()]];
}

function cellsOf(record: unknown, paths: readonly Path[], wanted: readonly number[]): string[] {
  const cells: string[] = [];
  for (const column of wanted) {
    let value = record;
    for (const key of paths[column]!) value = isObject(value) ? value[key] : undefined;
    cells[column] = textOf(value);
  }
  return cells;
}
