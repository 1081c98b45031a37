import type { Job } from '../job.js';
import type { Column } from './columns.js';

const MOST_LISTED = 12;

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
