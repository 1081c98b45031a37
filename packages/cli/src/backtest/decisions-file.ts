import type { PrescaleRun, Trace } from '@prescale/core/simulate';
import type { Timeline } from '../findings/timeline.js';
import { mapValues } from '../map-values.js';
import { toCsvText } from '../text/csv-text.js';
import { isoTime } from '../text/format.js';

const CHUNK_LENGTH = 1 << 16;

type Columns = Readonly<Record<string, (step: number) => number | string>>;

/** The text of the decisions file, in pieces. `more` are further columns of figures that were worked out. */
export function decisionsCsv(
  trace: Trace,
  { forecast, upper, burst, desired, ready }: Omit<PrescaleRun, 'score'>,
  more: Readonly<Record<string, Float64Array>> = {},
): Iterable<string> {
  const [exact, rounded] = [
    (column: ArrayLike<number>) => (t: number) => column[t]!,
    (column: Float64Array) => (t: number) => round(column[t]!),
  ];
  return csvOf(trace, {
    ...{ forecast: rounded(forecast), upper: rounded(upper), ...mapValues({ burst, desired, ready }, exact) },
    ...mapValues(more, rounded),
  });
}

/** The same for the counts of the runs that were compared. */
export function timelineCsv(
  timeline: Pick<Timeline, 'trace' | 'scoredFrom' | 'ours' | 'today' | 'plain' | 'why' | 'reasons'>,
): Iterable<string> {
  const { trace, scoredFrom, ours, today, plain, why } = timeline;
  const reasons = timeline.reasons.map(toCsvText);
  return csvOf(trace, {
    scored: (t) => Number(t >= scoredFrom),
    ...{ desired: (t) => ours.desired[t]!, ready: (t) => ours.ready[t]!, reason: (t) => reasons[why[t]!]! },
    ...{ today_desired: (t) => today.desired[t]!, today_ready: (t) => today.ready[t]! },
    ...{ plain_desired: (t) => plain?.desired[t] ?? NaN, plain_ready: (t) => plain?.ready[t] ?? NaN },
  });
}

function* csvOf({ start, stepMs, values }: Trace, columns: Columns): Generator<string> {
  let chunk = `${['timestamp,demand', ...Object.keys(columns)].join(',')}\n`;
  const cellsAt = Object.values(columns);
  for (let t = 0; t < values.length; t++) {
    const cells = [values[t]!, ...cellsAt.map((cellAt) => cellAt(t))].map((cell) => (Number.isNaN(cell) ? '' : cell));
    chunk += `${isoTime(start + t * stepMs)},${cells.join(',')}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

// Forecasts come from 32-bit histories, so further digits are noise.
function round(value: number): number {
  return Number(value.toPrecision(7));
}
