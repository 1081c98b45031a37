import { isMissing, parseAmount } from '../cells/parse-amount.js';
import { LIKENESS, timeLikeness } from '../cells/parse-time.js';
import type { TableRow } from '../formats/table.js';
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
  /** Where several series are listed together, the one whose rows it is in. */
  readonly series?: string;
}

export const DEMAND_NAME = /^_?(value|demand)$/i;
const SAMPLE = 60;
const INDEX_NAME = /^(unnamed: ?\d+|index|idx|#|id|row|table|n[or]\.?)$/i;

export function describeColumns(names: readonly string[], head: readonly TableRow[]): Column[] {
  const rows = head.filter(({ fault }) => !fault);
  return names.map((name, index) => {
    const sample: string[] = [];
    for (const { cells } of rows)
      if (sample.length < SAMPLE && !isMissing(cells[index] ?? '')) sample.push(cells[index]!);
    const likeness = sample.map(timeLikeness).sort()[sample.length >> 1] ?? LIKENESS.none;
    const holds = contentOf(sample, names, index);
    return { index, name: name || `column ${index + 1}`, isNamed: name !== '', holds, likeness, sample };
  });
}

function contentOf(sample: readonly string[], names: readonly string[], index: number): Column['holds'] {
  if (sample.length === 0) return 'nothing';
  const numbers = sample.filter(parseAmount);
  if (numbers.length < sample.length / 2) return 'text';
  if (INDEX_NAME.test(names[index]!)) return 'row-numbers';
  if (index > 0 || names[0] !== '') return 'numbers';
  // A first column with no name is an index if others have names, or if it counts.
  const counts = numbers.slice(1).filter((cell, i) => Math.abs(Number(cell) - Number(numbers[i])) === 1);
  return names.some(Boolean) || counts.length >= numbers.length / 2 ? 'row-numbers' : 'numbers';
}

const MOST_LISTED = 12;

/** The column that a flag names: in full, in any case, by its number from 1, or by a part that no other has. */
export function findColumn(job: Job, columns: readonly Column[], flag: string, wanted: string): Column {
  const found = matching(columns, wanted);
  if (found.length === 1) return found[0]!;
  const asked = `${flag} ${JSON.stringify(wanted)}`;
  const all = columns.some(({ series }) => series) ? ". --column '*' adds all its series" : '';
  if (found.length === 0) throw job.refuse(`${asked} names no column. It has ${listed(columns)}${all}`);
  const numbers = found.slice(0, MOST_LISTED).map((one) => columns.indexOf(one) + 1);
  const sum = flag === '--column' ? `. To add them, give --column '*${wanted}*'` : '';
  throw job.refuse(`${asked} fits ${listed(found)}. Give more of the name, or its number: ${numbers.join(', ')}${sum}`);
}

/** The same for `a+b`, which are to be added, and for a pattern with `*`, which takes all of `addable` that fit. */
export function findColumns(job: Job, all: readonly Column[], flag: string, wanted: string, addable = all): Column[] {
  const isNamed = wanted !== '*' && matching(all, wanted).length > 0;
  return (isNamed ? [wanted] : wanted.split('+').map((part) => part.trim())).flatMap((part) => {
    const pattern = new RegExp(`^${part.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`, 'is');
    const fitting = addable.filter(({ name, holds }) => holds !== 'text' && pattern.test(name));
    return !isNamed && part.includes('*') && fitting.length > 0 ? fitting : [findColumn(job, all, flag, part)];
  });
}

export function matching(columns: readonly Column[], wanted: string): Column[] {
  const fold = (text: string): string => text.normalize().toLowerCase();
  const ascii = (text: string): string => fold(text).replace(/[^ -~]+/g, '?');
  const tests: ((column: Column, place: number) => boolean)[] = [
    ({ name }) => name === wanted,
    ({ name }) => fold(name) === fold(wanted),
    // The letters beyond ASCII are lost from a name that was not saved as UTF-8.
    ({ name }) => name.includes('\uFFFD') && ascii(name) === ascii(wanted),
    (_, place) => `${place + 1}` === wanted,
    ({ name }) => wanted !== '' && fold(name).includes(fold(wanted)),
    ({ name }) => wanted !== '' && name.includes('\uFFFD') && ascii(name).includes(ascii(wanted)),
  ];
  return tests.map((test) => columns.filter(test)).find((found) => found.length > 0) ?? [];
}

/** Names for a message. They are longer than other quotations, as series may differ only in their last label. */
export function listed(columns: readonly Column[]): string {
  const names = columns.slice(0, MOST_LISTED).map(({ name }) => JSON.stringify(name.slice(0, 120)));
  return `${names.join(', ')}${columns.length > MOST_LISTED ? ` and ${columns.length - MOST_LISTED} more` : ''}`;
}
