import { isPrescaleError, type ObservedDemand, observedDemands } from '@prescale/core';
import { fileError } from '../input-errors.js';
import { mapValues } from '../map-values.js';
import { isoTime } from '../text/format.js';
import { seriesTable, type Table } from './formats/table.js';
import type { Row } from './row.js';

/** What a snapshot starts with. */
export const SNAPSHOT_MARK = 'PSNP';

/** The one demand in a snapshot, as `export` would print it. */
export function snapshotTable(bytes: Uint8Array, name: string): Table {
  const demands = demandsIn(bytes, name);
  const [only, ...others] = Object.values(demands);
  if (others.length > 0) {
    const remedy = 'Choose one with prescale export CONFIG WORKLOAD --demand NAME';
    throw fileError(name, undefined, `it holds the demands ${Object.keys(demands).join(', ')}. ${remedy}`);
  }
  const rows = rowsOf(only!).map(({ time, value, sides = {} }) => ({
    cells: [isoTime(time), ...[value, ...Object.values(sides)].map(String)],
  }));
  return seriesTable(['timestamp', 'value', ...Object.keys(only!.sides)], rows);
}

/** The demands in a snapshot, of which there is at least one. Messages call the snapshot `name`. */
export function demandsIn(bytes: Uint8Array, name: string): Record<string, ObservedDemand> {
  try {
    const demands = observedDemands(bytes);
    if (Object.keys(demands).length > 0) return demands;
  } catch (error) {
    if (!isPrescaleError(error)) throw error;
    throw fileError(name, undefined, `cannot be read: ${error.message}`);
  }
  throw fileError(
    name,
    undefined,
    "it holds no demand. A pool's never does, and a workload's does from its first tick",
  );
}

/** A row for each step from the first value to the last. */
export function rowsOf({ start, stepMs, values, sides }: ObservedDemand): Row[] {
  const isKnown = (value: number): boolean => !Number.isNaN(value);
  const [first, last] = [values.findIndex(isKnown), values.findLastIndex(isKnown)];
  return Array.from(values.subarray(first, last + 1), (value, i) => ({
    time: start + (first + i) * stepMs,
    value: shortest(value),
    sides: mapValues(sides, (side) => shortest(side[first + i]!)),
  }));
}

/** The shortest decimal with the same 32 bits: 0.1 for 0.10000000149011612. */
function shortest(value: number): number {
  for (let digits = 6; digits <= 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}
