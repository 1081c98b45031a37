import { mapValues } from '../map-values.js';
import { ARRAYS, type Columns, type Measure, notableRows, type Packed, type Series, FLEETS } from './series.js';
import type { Subject } from './subject.js';

/** As base 64 this is 4.5 MB, which leaves room in 5 MB for the rest. Even at their widest, 86,400 rows fit. */
const MOST_BYTES = 3_400_000;

interface Column {
  readonly type: Packed['type'];
  readonly at: Measure;
}

/** The timeline's data. `thinnedTo` is how many steps each group of kept rows stands for, or 1 if all are kept. */
export function packSeries(subject: Subject): { series: Series<Packed>; thinnedTo: number } {
  const { findings, timeline, leadSteps, parts, unservedAt } = subject;
  const { trace, timezone, reasons } = timeline;
  const steps = trace.values.length;
  const columns = columnsOf(subject);

  const rowBytes = Object.values(columns).reduce((sum, { type }) => sum + ARRAYS[type].BYTES_PER_ELEMENT, 0);
  const mostRows = Math.floor(MOST_BYTES / rowBytes);
  const notable = [columns.burst.at, ...FLEETS.map((fleet) => (step: number) => unservedAt(fleet, step))];
  const thinnedTo = steps <= mostRows ? 1 : Math.ceil((steps * (notable.length + 1)) / mostRows);
  const kept = notableRows({ from: 0, to: steps }, thinnedTo, columns.demand.at, notable);

  const series = {
    ...{ start: trace.start, stepMs: trace.stepMs, steps, leadSteps, timezone, parts, reasons },
    capacityPerReplica: findings.capacityPerReplica,
    columns: mapValues(columns, (column) => pack(column, kept)) as Columns<Packed>,
  };
  return { series, thinnedTo };
}

function columnsOf({ timeline, leadSteps }: Subject): Columns<Column> {
  const { trace, forecast, upper, burst, wanted, why, ours, today } = timeline;
  return {
    step: { type: 'u32', at: (step) => step },
    demand: reals(trace.values, 0),
    forecast: reals(forecast, leadSteps),
    upper: reals(upper, leadSteps),
    burst: counts(burst),
    wanted: counts(wanted),
    why: counts(why),
    oursDesired: counts(ours.desired),
    oursReady: counts(ours.ready),
    todayDesired: counts(today.desired),
    todayReady: counts(today.ready),
  };
}

function reals(values: ArrayLike<number>, delay: number): Column {
  // A NaN has many patterns of bits, and the same input must give the same bytes.
  return { type: 'f32', at: (step) => (values[step - delay]! >= 0 ? values[step - delay]! : NaN) };
}

function counts(values: ArrayLike<number>): Column {
  let most = 0;
  for (let step = 0; step < values.length; step++) most = Math.max(most, values[step]!);
  return { type: most < 2 ** 8 ? 'u8' : most < 2 ** 16 ? 'u16' : 'u32', at: (step) => values[step]! };
}

function pack({ type, at }: Column, kept: readonly number[]): Packed {
  const values = new ARRAYS[type](kept.length);
  kept.forEach((step, row) => (values[row] = at(step)));
  return { type, bytes: Buffer.from(values.buffer).toString('base64') };
}
