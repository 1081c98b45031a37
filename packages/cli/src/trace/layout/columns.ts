import { isMissing, parseAmount } from '../cells/parse-amount.js';
import { LIKENESS, timeLikeness } from '../cells/parse-time.js';
import type { TableRow } from '../formats/table.js';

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
