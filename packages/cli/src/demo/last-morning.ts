import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import type { FleetSetup, FleetRun, Simulation } from '@prescale/core/simulate';
import type { Paint } from '../text/paint.js';
import { type Column, legend, plot, rowHeightFor, timeAxis } from './chart.js';
import { SPIKE } from './incident.js';
import { clockTime } from './mornings.js';

const COLUMNS = 72;
const COLUMN_MS = 2 * MINUTE_MS;
const LABEL_MS = 30 * MINUTE_MS;

/** The hours around the last spike, for the HPA and for prescale, on one scale. */
export function chartLastMorning({ setup, hpa, prescale }: Simulation, paint: Paint): string[] {
  const days = (setup.trace.values.length * setup.trace.stepMs) / DAY_MS;
  const fromMs = (days - 1) * DAY_MS + SPIKE.fromMs - HOUR_MS;
  const panels = Object.entries({ HPA: hpa, prescale }).map(([name, run]) => ({
    name,
    columns: Array.from({ length: COLUMNS }, (_, column) => columnAt(setup, run, fromMs + column * COLUMN_MS)),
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

function columnAt(
  { trace, capacityPerReplica }: FleetSetup,
  { ready, desired }: FleetRun,
  sinceStartMs: number,
): Column {
  const t = sinceStartMs / trace.stepMs;
  return {
    demand: trace.values[t]!,
    ready: ready[t]! * capacityPerReplica,
    ordered: desired[t - 1]! * capacityPerReplica,
  };
}
