import { figure, quoted } from '../text/format.js';
import type { TableRow } from './formats/table.js';
import type { Job } from './job.js';
import type { TimeColumn } from './layout/time-column.js';
import { createOmissions } from './omissions.js';

const MOST_FAULTS = 0.05;
/** A footer has a few lines. */
const MOST_REMARKS = 20;

/** The rows that cannot be used. A few are left out and named. Many mean that the file is not understood. */
export function createRejects(job: Job, names: readonly string[], time: TimeColumn) {
  const omissions = createOmissions();
  let [faults, remarks] = [0, 0];
  let first: { row: TableRow; problem: string } | undefined;
  let last: TableRow | undefined;

  /** `isPartial` if the rest of the row is kept. */
  const fault = (row: TableRow, problem: string, when?: string, isPartial?: boolean): void => {
    first ??= { row, problem };
    if (row !== last) faults++;
    last = row;
    const where = `${isPartial ? 'in part, ' : ''}${when ? `at ${when}` : 'with no time'}`;
    omissions.add('cannot be read', row.line, () => `${where}: ${problem}`);
  };
  return {
    fault,
    /** A row with no time, which may be a comment or a total rather than a fault. */
    timeless(row: TableRow, problem: string): void {
      const cells = row.cells.filter(Boolean).map((cell) => cell.trim());
      const isHeader = cells.includes(time.columns[0]!.name);
      if (isHeader && cells.length > 1 && cells.join() !== names.filter(Boolean).join()) {
        throw job.refuse('a second table starts here, with other columns. Keep one table in the file', row.line);
      }
      const text = time.textOf(row);
      const isRemark = cells.length > 0 && !/^\d/.test(text) && (cells.length === 1 || !/\d:\d\d/.test(text));
      if (isHeader || cells[0]?.startsWith('#') || (isRemark && ++remarks <= MOST_REMARKS)) {
        omissions.add('have no time', row.line, () => `which has no time: ${quoted(cells.join(', '))}`);
      } else fault(row, row.fault ?? problem);
    },
    weightless(row: TableRow, when: string): void {
      if (row !== last) omissions.add('have no weight', row.line, () => `at ${when}: it has no weight`);
    },
    requireFew(rows: number): void {
      if (!first || faults <= MOST_FAULTS * rows) return;
      const others = faults > 1 ? `. ${figure(faults)} rows cannot be read, which is too many to leave out` : '';
      throw job.refuse(`${first.problem}${others}`, first.row.line);
    },
    tell: () => omissions.tell(job),
  };
}
