import { type Range, type Series, unservedOf, type Fleet } from '../series.js';

/** The last row at or before a step, or else the first. */
export function rowAt({ columns }: Series, step: number): number {
  let [low, high] = [0, columns.step.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (columns.step[middle]! <= step) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The rows that show in a range of steps. */
export function rowsIn(series: Series, { from, to }: Range): Range {
  return { from: rowAt(series, from), to: rowAt(series, Math.ceil(to) - 1) + 1 };
}

export function capacityAt({ columns, capacityPerReplica }: Series, fleet: Fleet, row: number): number {
  return columns[`${fleet}Ready`][row]! * capacityPerReplica;
}

export function unservedAt(series: Series, fleet: Fleet, row: number): number {
  return unservedOf(series.columns.demand[row]!, capacityAt(series, fleet, row));
}

export function timeAt({ start, stepMs }: Series, step: number): number {
  return start + step * stepMs;
}
