import { type Html, html } from '../html.js';
import { notableRows, type Range, type Fleet, FLEETS } from '../series.js';
import type { Subject } from '../subject.js';
import { briefAmount } from '../words.js';
import { chart, paths, type Place, roundValues, share } from './marks.js';

const MOST_COLUMNS = 90;

/** Demand and one fleet's ready capacity over `range`, on a scale that holds either fleet. */
export function incidentChart(subject: Subject, fleet: Fleet, range: Range): Html {
  const { timeline, names, wallClock, timeAt, capacityAt, unservedAt } = subject;
  const demandAt = (step: number): number => timeline.trace.values[step]!;
  const measures = FLEETS.map((each) => (step: number) => unservedAt(each, step));
  const steps = notableRows(range, Math.ceil((range.to - range.from) / MOST_COLUMNS), demandAt, measures);
  const levels = steps.flatMap((step) => [demandAt(step) || 0, ...FLEETS.map((each) => capacityAt(each, step))]);
  const top = 1.05 * Math.max(...levels);

  const xOf = (step: number): number => (100 * (step - range.from)) / (range.to - range.from);
  const yOf = (level: number): number => 100 * (1 - level / top);
  const columns = steps.map((step, index) => ({ step, from: xOf(step), to: xOf(steps[index + 1] ?? range.to) }));
  const stairs = (levelAt: (step: number) => number): Place[] =>
    columns.flatMap(({ step, from, to }) => [from, to].map((x): Place => [x, yOf(levelAt(step) || 0)]));
  const gaps = columns
    .filter(({ step }) => Number.isNaN(demandAt(step)))
    .map(({ from, to }): Place[] => [0, 100].map((y) => [(from + to) / 2, y]));
  const unserved = columns
    .filter(({ step }) => unservedAt(fleet, step) > 0)
    .map(({ step, from, to }) => {
      const [y, height] = [yOf(demandAt(step)), (100 * unservedAt(fleet, step)) / top];
      const [x, width] = [share(from), share(to - from)];
      return html`<rect class="unserved" x="${x}" y="${share(y)}" width="${width}" height="${share(height)}" />`;
    });

  const times = new Set([0.15, 0.85].map((way) => Math.floor(range.from + way * (range.to - range.from))));
  const ticks = {
    x: [...times].map((step) => ({ at: xOf(step), label: wallClock.clock(timeAt(step)) })),
    y: roundValues(0, top, 3).map((value) => ({ at: yOf(value), label: briefAmount(value) })),
  };
  return chart(`${names[fleet]}: demand and ready capacity`, ticks, [
    paths('demand', [[[0, 100], ...stairs(demandAt), [100, 100]]]),
    paths('gap', gaps),
    unserved,
    paths(`line ${fleet}`, [stairs((step) => capacityAt(fleet, step))]),
  ]);
}
