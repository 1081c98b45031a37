import { isMissing, parseAmount } from '../cells/parse-amount.js';
import { LIKENESS, timeLikeness } from '../cells/parse-time.js';
import type { Table } from '../formats/table.js';
import type { Job } from '../job.js';

/** A column, as the first rows show it. */
export interface Column {
  readonly index: number;
  /** `column 3` where it has none. */
  readonly name: string;
  readonly isNamed: boolean;
  readonly holds: 'numbers' | 'row-numbers' | 'text' | 'nothing';
  /** How surely it holds times: one of `LIKENESS`. */
  readonly likeness: number;
  /** The first of its cells that are not empty. */
  readonly sample: readonly string[];
}

const SAMPLE = 60;
const INDEX_NAME = /^(unnamed: ?\d+|index|idx|#|id|row|n[or]\.?)$/i;
const MOST_LISTED = 12;

export function describeColumns({ names, head }: Table): Column[] {
  const rows = head.filter(({ fault }) => !fault);
  return names.map((name, index) => {
    const sample: string[] = [];
    for (const { cells } of rows)
      if (sample.length < SAMPLE && !isMissing(cells[index] ?? '')) sample.push(cells[index]!);
    const likeness = sample.map(timeLikeness).sort()[sample.length >> 1] ?? LIKENESS.none;
    const numbers = sample.filter(parseAmount);
    const counts = numbers.slice(1).filter((cell, i) => Math.abs(Number(cell) - Number(numbers[i])) === 1);
    const isIndex =
      INDEX_NAME.test(name) ||
      (index === 0 && (name === '' ? names.some(Boolean) || counts.length >= numbers.length / 2 : false));
    const holds =
      sample.length === 0
        ? 'nothing'
        : numbers.length < sample.length / 2
          ? 'text'
          : isIndex
            ? 'row-numbers'
            : 'numbers';
    return { index, name: name || `column ${index + 1}`, isNamed: name !== '', holds, likeness, sample };
  });
}

/** The column that a flag names: in full, in any case, by its number from 1, or by a part that no other has. */
export function findColumn(job: Job, columns: readonly Column[], flag: string, wanted: string): Column {
  const found = matching(columns, wanted);
  if (found.length === 1) return found[0]!;
  const asked = `${flag} ${JSON.stringify(wanted)}`;
  if (found.length === 0) throw job.refuse(`${asked} names no column. It has ${listed(columns)}`);
  const numbers = found.slice(0, MOST_LISTED).map(({ index }) => index + 1);
  throw job.refuse(`${asked} fits ${listed(found)}. Give more of the name, or its number: ${numbers.join(', ')}`);
}

/** The same for `a+b`, which are to be added. */
export function findColumns(job: Job, columns: readonly Column[], flag: string, wanted: string): Column[] {
  const parts = matching(columns, wanted).length > 0 ? [wanted] : wanted.split('+').map((part) => part.trim());
  return parts.map((part) => findColumn(job, columns, flag, part));
}

export function matching(columns: readonly Column[], wanted: string): Column[] {
  const fold = (text: string): string => text.normalize().toLowerCase();
  const tests: ((column: Column) => boolean)[] = [
    ({ name }) => name === wanted,
    ({ name }) => fold(name) === fold(wanted),
    ({ index }) => `${index + 1}` === wanted,
    ({ name }) => wanted !== '' && fold(name).includes(fold(wanted)),
  ];
  return tests.map((test) => columns.filter(test)).find((found) => found.length > 0) ?? [];
}

/** Names for a message. They are longer than other quotations, as series may differ only in their last label. */
export function listed(columns: readonly Column[]): string {
  const names = columns.slice(0, MOST_LISTED).map(({ name }) => JSON.stringify(name.slice(0, 120)));
  return `${names.join(', ')}${columns.length > MOST_LISTED ? ` and ${columns.length - MOST_LISTED} more` : ''}`;
}
