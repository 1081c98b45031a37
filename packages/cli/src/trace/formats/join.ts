import { figure } from '../../text/format.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { seriesTable, type Table, type TableRow } from './table.js';

/** Turns series that are listed one after another into a table with a column for each. */
interface Join {
  /** `time` is the cells that the time is written in. */
  add(series: string, time: readonly string[], value: string, line?: number): void;
  /** Passes on a row that could not be split, for it to be named. */
  addFaulty(row: TableRow): void;
  table(timeNames: readonly string[]): Table;
}

interface JoinedRow {
  readonly cells: string[];
  readonly line: number | undefined;
  /** A time comes twice when the clocks go back. */
  again?: JoinedRow;
}

export function createJoin(job: Job): Join {
  const columns = new Map<string, number>();
  const byTime = new Map<string, JoinedRow>();
  const rows: TableRow[] = [];
  const keep = <Row extends TableRow>(row: Row): Row => (rows.push(row), row);
  return {
    add(series, time, value, line) {
      if (!columns.has(series)) columns.set(series, time.length + columns.size);
      if (columns.size > LIMITS.columns || rows.length * columns.size > LIMITS.listedValues) {
        const limit = `Series that are listed one after another may have ${figure(LIMITS.listedValues)} values in all`;
        throw job.refuse(`it has too many values. ${limit}. Export their sum, or only those that you need`, line);
      }
      const [column, key] = [columns.get(series)!, time.join(' ')];
      const fresh = (): JoinedRow => keep({ cells: [...time], line });
      if (!byTime.has(key)) byTime.set(key, fresh());
      let row = byTime.get(key)!;
      if (row.cells[column] !== undefined) row = row.again ??= fresh();
      if (row.cells[column] !== undefined) row = fresh();
      row.cells[column] = value;
    },
    addFaulty: keep,
    table: (timeNames) => seriesTable([...timeNames, ...columns.keys()], rows),
  };
}
