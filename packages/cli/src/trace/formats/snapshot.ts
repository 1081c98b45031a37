import { fileError } from '../../input-errors.js';
import { cellsOf, demandsIn } from '../observed.js';
import { seriesTable, type Table } from './table.js';

/** What a snapshot starts with. */
export const SNAPSHOT_MARK = 'PSNP';

/** The one demand in a snapshot, as `export` would print it. */
export function snapshotTable(bytes: Uint8Array, name: string): Table {
  const demands = demandsIn(bytes, name);
  const [only, ...others] = Object.values(demands);
  if (others.length > 0) {
    const remedy = 'Choose one with prescale export CONFIG --demand NAME';
    throw fileError(name, undefined, `it holds the demands ${Object.keys(demands).join(', ')}. ${remedy}`);
  }
  const { names, rows } = cellsOf(only!);
  return seriesTable(
    names,
    rows.map((cells) => ({ cells })),
  );
}
