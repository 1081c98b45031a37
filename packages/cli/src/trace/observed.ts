import { isPrescaleError, type ObservedDemand, observedDemands } from '@prescale/core';
import { fileError } from '../input-errors.js';
import { isoTime } from '../text/format.js';

/** The demands in a snapshot, of which there is at least one. Messages call the snapshot `name`. */
export function demandsIn(bytes: Uint8Array, name: string): Record<string, ObservedDemand> {
  try {
    const demands = observedDemands(bytes);
    if (Object.keys(demands).length > 0) return demands;
  } catch (error) {
    if (!isPrescaleError(error)) throw error;
    throw fileError(name, undefined, `cannot be read: ${error.message}`);
  }
  const why = "A pool's never does, and a workload's does from its first tick";
  throw fileError(name, undefined, `it holds no demand. ${why}`);
}

/** The names of a demand's columns, and a row of cells for each step from its first value to its last. */
export function cellsOf({ start, stepMs, values, sides }: ObservedDemand): { names: string[]; rows: string[][] } {
  const isKnown = (value: number): boolean => !Number.isNaN(value);
  const [first, last] = [values.findIndex(isKnown), values.findLastIndex(isKnown)];
  const columns = [values, ...Object.values(sides)];
  const rows = Array.from(values.subarray(first, last + 1), (_, i) => [
    isoTime(start + (first + i) * stepMs),
    ...columns.map((column) => column[first + i]!).map((value) => (isKnown(value) ? `${shortest(value)}` : '')),
  ]);
  return { names: ['timestamp', 'value', ...Object.keys(sides)], rows };
}

/** The shortest decimal with the same 32 bits: 0.1 for 0.10000000149011612. */
function shortest(value: number): number {
  for (let digits = 6; digits <= 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}
