import { figure, quoted } from '../text/format.js';
import type { TableRow } from './formats/table.js';
import type { Job } from './job.js';
import type { TimeColumn } from './layout/time-column.js';

const MOST_FAULTS = 0.05;
/** A footer has a few lines. */
const MOST_REMARKS = 20;

/** The rows that cannot be used. A few are left out and named. Many mean that the file is not understood. */
export class Rejects {
  private faults = 0;
  private remarks = 0;
  private first?: { row: TableRow; problem: string };
  private last?: TableRow;

  constructor(private readonly job: Job) {}

  /** `isPartial` if the rest of the row is kept. */
  fault(row: TableRow, problem: string, when?: string, isPartial?: boolean): void {
    this.first ??= { row, problem };
    if (row !== this.last) this.faults++;
    this.last = row;
    const where = `${isPartial ? 'in part, ' : ''}${when ? `at ${when}` : 'with no time'}`;
    this.job.omit('cannot be read', row.line, () => `${where}: ${problem}`);
  }

  /** A row with no time, which may be a comment or a total rather than a fault. */
  timeless(row: TableRow, problem: string, names: readonly string[], time: TimeColumn): void {
    const cells = row.cells.filter(Boolean).map((cell) => cell.trim());
    const isHeader = cells.includes(time.columns[0]!.name);
    if (isHeader && cells.length > 1 && cells.join() !== names.filter(Boolean).join()) {
      throw this.job.refuse('a second table starts here, with other columns. Keep one table in the file', row.line);
    }
    const text = time.textOf(row);
    const isRemark = cells.length > 0 && !/^\d/.test(text) && (cells.length === 1 || !/\d:\d\d/.test(text));
    if (isHeader || cells[0]?.startsWith('#') || (isRemark && ++this.remarks <= MOST_REMARKS)) {
      this.job.omit('have no time', row.line, () => `which has no time: ${quoted(cells.join(', '))}`);
    } else this.fault(row, row.fault ?? problem);
  }

  weightless(row: TableRow, when: string): void {
    if (row !== this.last) this.job.omit('have no weight', row.line, () => `at ${when}: it has no weight`);
  }

  requireFew(rows: number): void {
    const { first, faults } = this;
    if (!first || faults <= MOST_FAULTS * rows) return;
    const others = faults > 1 ? `. ${figure(faults)} rows cannot be read, which is too many to leave out` : '';
    throw this.job.refuse(`${first.problem}${others}`, first.row.line);
  }
}
