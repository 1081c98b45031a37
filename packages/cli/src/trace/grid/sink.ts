import type { Amount } from '../cells/parse-amount.js';
import type { Moment } from '../cells/parse-time.js';
import type { Decimal } from '../options.js';

/** Signals at an even step, one for each role. NaN where there is no value. */
export interface Signals {
  readonly start: number;
  readonly stepMs: number;
  /** In a series, the usual time between two rows. */
  readonly rowMs?: number;
  readonly columns: readonly Float64Array[];
}

/** For each role, the columns that it adds up. Every column that is read has a number from 0: its slot. */
export type Slots = readonly (readonly number[])[];

/** Takes rows in any order, and puts them on a grid. */
export interface Sink {
  add(moment: Moment, line: number, cells: readonly { slot: number; amount?: Amount }[]): void;
  /** Refuses what has come so far, if it spans too long. */
  requireSpan(): void;
  /** The decimal mark may not be known until the end. */
  finish(decimal: Decimal): Signals;
}

/** Samples from earliest to latest. A value is NaN where its cell is empty, and a line is 0 where there is none. */
export type Series = Readonly<Record<'times' | 'lines' | 'values', Float64Array>>;

/** Samples that have one time stay in the order in which they came. */
export function inOrder(times: readonly number[], lines: readonly number[], values: readonly number[] = []): Series {
  const isSorted = !times.some((time, i) => time < times[i - 1]!);
  const order = isSorted ? undefined : Float64Array.from(times.keys()).sort((a, b) => times[a]! - times[b]! || a - b);
  const pick = (list: readonly number[]): Float64Array => order?.map((i) => list[i]!) ?? new Float64Array(list);
  return { times: pick(times), lines: pick(lines), values: pick(values) };
}

export function withValues({ times, lines, values }: Series): Series {
  const pick = (list: Float64Array): Float64Array => list.filter((_, i) => values[i]! >= 0);
  return { times: pick(times), lines: pick(lines), values: pick(values) };
}
