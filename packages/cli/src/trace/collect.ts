import { figure, plural, quoted } from '../text/format.js';
import { Numbers } from './cells/numbers.js';
import type { TableRow } from './formats/table.js';
import type { Signals } from './grid/series.js';
import { groupBy } from './groups.js';
import type { Layout } from './layout/layout.js';
import { LIMITS } from './limits.js';
import { Rejects } from './rejects.js';
import { Timelines } from './timelines.js';

/** Reads every row, once, and gives a signal for each role. */
export async function collect(layout: Layout): Promise<Signals> {
  const { job, table, time, isLog, roles, columns } = layout;
  const [numbers, rejects, timelines] = [new Numbers(job), new Rejects(job), new Timelines(layout)];
  const [ofSeries, demands] = [groupBy(columns, ({ series }) => series), new Set(roles[0]!.columns)];
  const run = { text: '', rows: 0 };

  function readRow(row: TableRow): void {
    const text = time.textOf(row);
    const problem = timelines.moveTo(text, row.line);
    if (problem !== undefined) return rejects.timeless(row, problem, table.names, time);
    if (row.fault) return rejects.fault(row, row.fault, timelines.when());
    [run.text, run.rows] = [text, text === run.text ? run.rows + 1 : 1];
    if (run.rows > LIMITS.rowsAtOnce) {
      throw job.refuse(`over ${figure(LIMITS.rowsAtOnce)} rows on end have the one time ${timelines.when()}`, row.line);
    }
    const entries = (ofSeries.get(row.series) ?? []).map((column) => {
      const amount = numbers.read(row.cells[column.index] ?? '', column, row.line);
      if (typeof amount !== 'string') return { column, amount };
      const what = demands.has(column) && column.name === 'value' ? 'the value' : quoted(column.name);
      rejects.fault(row, `${what} ${amount}`, timelines.when(), !demands.has(column) || demands.size > 1);
      return { column, amount: undefined };
    });
    const isWeightless =
      isLog && demands.size > 0 && !entries.some(({ column, amount }) => amount && demands.has(column));
    if (isWeightless) rejects.weightless(row, timelines.when());
    else timelines.add(row.line ?? 0, entries);
  }

  let count = 0;
  for await (const rows of table.rows) {
    rows.forEach(readRow);
    // Until there are enough rows, it is not plain which of them are the odd ones.
    // Until there are enough rows, it is not plain which of them are the odd ones.
    if ((count += rows.length) < 1000) continue;
    timelines.requireSpan();
    rejects.requireFew(Math.max(count, 100_000));
  }
  rejects.requireFew(count);

  const { sink, skipped, timezone } = timelines.settle();
  const why = `the clocks of ${timezone} skip that time. Is --timezone right?`;
  for (const [line, text] of skipped) job.omit('are in a skipped hour', line, () => `at ${quoted(text)}: ${why}`);
  const signals = sink.finish(numbers.settle(table.delimiter));
  if (job.options.withTokens) return signals;
  if (isLog) {
    const unit = `${demands.size > 0 ? quoted(roles[0]!.name) : 'requests'} per second`;
    const otherwise =
      job.options.rows || table.kind || demands.size > 0 ? '' : '. If it is a series, give --rows samples';
    const found = `a log of ${plural(count, 'row')}, one for each request`;
    job.note(`read as ${found}: the demand and --capacity are in ${unit}${otherwise}`);
  } else if (numbers.units.get(columns[0]!) === '%') {
    job.note('the demand is in percent, so 45% is read as 45: give --capacity in percent too');
  }
  return signals;
}
