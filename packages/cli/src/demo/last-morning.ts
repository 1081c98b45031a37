import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import type { ServingRun } from '@prescale/core/simulate';
import type { Arena } from '../latency/world/arena.js';
import type { Paint } from '../text/paint.js';
import { type Column, legend, plot, rowHeightFor, timeAxis } from './chart.js';
import { clockTime } from './days.js';
import { type Incident, SPIKE } from './incident.js';

const COLUMNS = 72;
const COLUMN_MS = 2 * MINUTE_MS;
const LABEL_MS = 30 * MINUTE_MS;

/** The hours around the last spike, for the HPA and for prescale, on one scale. */
export function chartLastMorning({ arena, hpa, prescale }: Incident, paint: Paint): string[] {
  const { values, stepMs } = arena.setup.trace;
  const days = (values.length * stepMs) / DAY_MS;
  const fromMs = (days - 1) * DAY_MS + SPIKE.fromMs - HOUR_MS;
  const panels = Object.entries({ HPA: hpa, prescale }).map(([name, run]) => ({
    name,
    columns: Array.from({ length: COLUMNS }, (_, column) => columnAt(arena, run, fromMs + column * COLUMN_MS)),
  }));
  const levels = panels.flatMap(({ columns }) => columns.flatMap(({ demand, ordered }) => [demand, ordered]));
  const rowHeight = rowHeightFor(Math.max(...levels));

  return [
    ...panels.flatMap(({ name, columns }) => [
      `${paint('bold', name)} on day ${days}, in requests a second`,
      ...plot(columns, rowHeight, paint),
      ...timeAxis(COLUMNS, LABEL_MS / COLUMN_MS, (column) => clockTime(fromMs + column * COLUMN_MS), paint),
      '',
    ]),
    legend(paint),
  ];
}

function columnAt({ setup: { trace }, test }: Arena, run: ServingRun, sinceStartMs: number): Column {
  const t = sinceStartMs / trace.stepMs;
  return {
    demand: trace.values[t]!,
    met: trace.values[t]! * (1 - run.missed[t]! / run.requests[t]!),
    ready: run.ready[t]! * test.limit.arrived,
    ordered: run.desired[t - 1]! * test.limit.arrived,
  };
}
