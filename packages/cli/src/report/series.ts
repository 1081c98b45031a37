// What the command line writes into a report, and the page's script reads. Both import this file.

export const FLEETS = ['ours', 'today'] as const;
/** prescale, or what runs today. */
export type Fleet = (typeof FLEETS)[number];

export const ARRAYS = { u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, f32: Float32Array };

/** A typed array's bytes, in base 64. */
export interface Packed {
  readonly type: keyof typeof ARRAYS;
  readonly bytes: string;
}

/** A row for each step that is kept. `forecast` and `upper` are those made for that step, one lead before it. */
export type Columns<Column = ArrayLike<number>> = Readonly<
  Record<
    'step' | 'demand' | 'forecast' | 'upper' | 'burst' | 'wanted' | 'why' | `${Fleet}${'Desired' | 'Ready'}`,
    Column
  >
>;

/** The steps from `from` up to but not including `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** A stretch of the history that has a role in the verdict. */
export interface Part extends Range {
  readonly kind: 'warm-up' | 'judged';
}

export interface Series<Column = ArrayLike<number>> {
  readonly start: number;
  readonly stepMs: number;
  readonly steps: number;
  readonly leadSteps: number;
  readonly timezone: string;
  readonly capacityPerReplica: number;
  readonly parts: readonly Part[];
  readonly reasons: readonly string[];
  readonly columns: Columns<Column>;
}

/** Demand above capacity, or 0. What rounding to 32 bits could account for is none, and so is a gap. */
export function unservedOf(demand: number, capacity: number): number {
  return demand > capacity * (1 + 1e-6) ? demand - capacity : 0;
}

/** How much a row has of something that must not be lost from sight. */
export type Measure = (row: number) => number;

/**
 * Thins rows, in order: of each `size` of them it keeps the one with the most demand, and the one with the most of
 * each of `others` that is above 0 there. So what is left are real steps, and the ones that matter.
 */
export function notableRows({ from, to }: Range, size: number, demand: Measure, others: readonly Measure[]): number[] {
  const rows: number[] = [];
  for (let first = from; first < to; first += size) {
    const end = Math.min(to, first + size);
    const kept = new Set([mostOf(demand, first, end, -1) ?? first]);
    for (const measure of others) {
      const row = mostOf(measure, first, end, 0);
      if (row !== undefined) kept.add(row);
    }
    rows.push(...[...kept].sort((a, b) => a - b));
  }
  return rows;
}

function mostOf(measure: Measure, from: number, to: number, above: number): number | undefined {
  let [best, most]: [number | undefined, number] = [undefined, above];
  for (let row = from; row < to; row++) {
    const value = measure(row);
    if (value > most) [best, most] = [row, value];
  }
  return best;
}
