import { open, readFile, stat } from 'node:fs/promises';
import { isPrescaleError, type ObservedDemand, observedDemands } from '@prescale/core';
import { fileError, unreadable } from '../input-errors.js';
import { mapValues } from '../map-values.js';
import type { Row } from './row.js';

const MARK = 'PSNP';

/** Whether a file starts as a snapshot does. A pipe is never one, as looking would use up its start. */
export async function isSnapshot(file: string): Promise<boolean> {
  try {
    if (!(await stat(file)).isFile()) return false;
    const handle = await open(file);
    const { buffer } = await handle.read(Buffer.alloc(MARK.length), 0, MARK.length, 0).finally(() => handle.close());
    return buffer.toString('latin1') === MARK;
  } catch {
    return false;
  }
}

/** The rows of the one demand in a snapshot's file. */
export async function* readSnapshot(file: string): AsyncGenerator<Row> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw unreadable(file, error);
  });
  const demands = demandsIn(bytes, file);
  const [only, ...others] = Object.values(demands);
  if (others.length > 0) {
    const remedy = 'Choose one with prescale export CONFIG WORKLOAD --demand NAME';
    throw fileError(file, undefined, `it holds the demands ${Object.keys(demands).join(', ')}. ${remedy}`);
  }
  yield* rowsOf(only!);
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

/** A row for each step from the first value to the last. Lines are those of the CSV that `export` prints. */
export function rowsOf({ start, stepMs, values, sides }: ObservedDemand): Row[] {
  const isKnown = (value: number): boolean => !Number.isNaN(value);
  const [first, last] = [values.findIndex(isKnown), values.findLastIndex(isKnown)];
  return Array.from(values.subarray(first, last + 1), (value, i) => ({
    time: start + (first + i) * stepMs,
    value: shortest(value),
    sides: mapValues(sides, (side) => shortest(side[first + i]!)),
    line: i + 2,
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
