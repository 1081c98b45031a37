import { figure, plural, quoted } from '../text/format.js';
import { createNumbers } from './cells/numbers.js';
import type { TableRow } from './formats/table.js';
import { requestSink } from './grid/requests.js';
import { sampleSink } from './grid/samples.js';
import { type Signals, slotOf } from './grid/sink.js';
import type { Job } from './job.js';
import type { Layout } from './layout/layout.js';
import type { Role } from './layout/roles.js';
import { LIMITS } from './limits.js';
import { createRejects } from './rejects.js';
import { createTimelines } from './timelines.js';

/** Reads every row, once, and gives a signal for each role. */
export async function collect(job: Job, { table, time, isLog, roles }: Layout): Promise<Signals> {
  const numbers = createNumbers(job, table.delimiter);
  const rejects = createRejects(job, table.names, time);
  const timelines = createTimelines(job, time.spellings, (omissions) =>
    isLog ? requestSink(job, roles.length) : sampleSink(job, roles.length, omissions),
  );
  const values = new Float64Array(2 * roles.length);
  const run = { text: '', rows: 0 };

  /** Fills in a role's values, and gives whether it has any. */
  function readRole({ columns, is }: Role, role: number, row: TableRow): boolean {
    // A request with no weight to read counts as one.
    let [point, comma, isKnown] = columns.length === 0 ? [1, 1, true] : [0, 0, false];
    for (const { index, name } of columns) {
      const amount = numbers.read(row.cells[index] ?? '', index, row.line);
      if (typeof amount === 'string') {
        rejects.fault(
          row,
          `${is === 'demand' && name === 'value' ? 'the value' : quoted(name)} ${amount}`,
          timelines.when(),
          role > 0,
        );
        isKnown = false;
        break;
      }
      if (amount) [point, comma, isKnown] = [point + amount.point, comma + amount.comma, true];
    }
    values[slotOf(role, 'point')] = isKnown ? point : NaN;
    values[slotOf(role, 'comma')] = isKnown ? comma : NaN;
    return isKnown;
  }

  function readRow(row: TableRow): void {
    const text = time.textOf(row);
    const problem = timelines.moveTo(text, row.line);
    if (problem !== undefined) return rejects.timeless(row, problem);
    if (row.fault) return rejects.fault(row, row.fault, timelines.when());
    [run.text, run.rows] = [text, text === run.text ? run.rows + 1 : 1];
    if (run.rows > LIMITS.rowsAtOnce) {
      throw job.refuse(`over ${figure(LIMITS.rowsAtOnce)} rows on end have the one time ${timelines.when()}`, row.line);
    }
    const hasDemand = readRole(roles[0]!, 0, row);
    if (isLog && !hasDemand) return rejects.weightless(row, timelines.when());
    for (let role = 1; role < roles.length; role++) readRole(roles[role]!, role, row);
    timelines.add(row.line, values);
  }

  let count = 0;
  const wanted = [time, ...roles].flatMap(({ columns }) => columns.map(({ index }) => index));
  for await (const rows of table.rows(wanted)) {
    rows.forEach(readRow);
    count += rows.length;
    // Until there are enough rows, it is not plain which of them are the odd ones.
    if (count < 1000) continue;
    timelines.requireSpan();
    rejects.requireFew(Math.max(count, 100_000));
  }
  rejects.requireFew(count);

  const { sink, omissions } = timelines.settle();
  const signals = sink.finish(numbers.settle());
  rejects.tell();
  omissions.tell(job);
  const { columns, name } = roles[0]!;
  if (job.options.withTokens) return signals;
  if (isLog) {
    const unit = `${name ? quoted(name) : 'requests'} per second`;
    const otherwise = job.options.rows || name ? '' : '. If it is a series, give --rows samples';
    job.note(
      `read as a log of ${plural(count, 'row')}, one for each request: the demand and --capacity are in ${unit}${otherwise}`,
    );
  } else if (numbers.unitOf(columns[0]!.index) === '%') {
    job.note('the demand is in percent, so 45% is read as 45: give --capacity in percent too');
  }
  return signals;
}
