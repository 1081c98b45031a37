import { createJoin } from '../formats/join.js';
import { seriesTable, type Table } from '../formats/table.js';
import type { Job } from '../job.js';
import type { Column } from './columns.js';
import { matching } from './find-column.js';
import { DEMAND_NAME } from './kind.js';
import type { TimeColumn } from './time-column.js';

/** From rows of series, time and value to a column for each series. */
export async function joinSeries(
  job: Job,
  table: Table,
  time: TimeColumn,
  keys: readonly Column[],
  value: Column,
): Promise<Table> {
  const join = createJoin(job);
  for await (const rows of table.rows([...time.columns, ...keys, value].map(({ index }) => index))) {
    for (const row of rows) {
      const cellOf = ({ index }: Column): string => row.cells[index] ?? '';
      if (row.fault || !/\d/.test(time.textOf(row))) join.addFaulty({ ...row, cells: time.columns.map(cellOf) });
      else join.add(keys.map(cellOf).join(' '), time.columns.map(cellOf), cellOf(value), row.line);
    }
  }
  const joined = join.table(time.columns.map(({ name }) => name));
  const rows = [...(joined.rows([]) as Iterable<Table['head']>)].flat();
  const width = time.columns.length;
  const { column } = job.options;
  const isOneSeries = rows.every(({ cells }) => cells.slice(width).filter(() => true).length <= 1);
  if (!isOneSeries || (column !== undefined && matching([value], column).length === 0))
    return { ...joined, delimiter: table.delimiter };

  // A name that changes with no overlap, as a pod's does, is still one series.
  const isOneName = joined.names.length === width + 1 && DEMAND_NAME.test(value.name) && column === undefined;
  const names = isOneName ? joined.names : [...joined.names.slice(0, width), value.name];
  const merged = rows.map((row) => ({
    ...row,
    cells: [...row.cells.slice(0, width), row.cells.slice(width).join('')],
  }));
  return { ...seriesTable(names, merged), delimiter: table.delimiter };
}
