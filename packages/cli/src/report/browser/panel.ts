import uPlot from 'uplot';
import { notableRows, type Range, type Series, type Fleet } from '../series.js';
import { briefAmount } from '../words.js';
import { byId, colour } from './dom.js';
import { drawMarks, drawParts, hatching, MARKS_HEIGHT } from './marks.js';
import { capacityAt, rowsIn, unservedAt, timeAt } from './rows.js';

/** One fleet's chart. */
interface Panel {
  /** The element that covers just the plotted area. */
  readonly surface: HTMLElement;
  /** Shows a range of steps, with `top` as the highest level. */
  draw(view: Range, top: number): void;
  /** The row that is drawn nearest to a step. */
  rowNear(step: number): number;
}

/** In pixels. The style sheet lines up the captions with it. */
const AXIS_WIDTH = 44;
/** Half of the widest time, which may stand at the very edge. */
const LABEL_ROOM = 28;
const PIXELS_A_GROUP = 2;
const FONT = '12px system-ui, sans-serif';
const [MINUTE, DAY] = [60, 86_400];
/** For ticks at least so many seconds apart: a tick's label, then what it adds when the year, month or day changes. */
const TIME_LABELS = [
  [28 * DAY, '{MMM}', '\n{YYYY}', null, null, null, null, null, 1],
  [DAY, '{D} {MMM}', null, null, null, null, null, null, 1],
  [MINUTE, '{HH}:{mm}', '\n{D} {MMM}', null, '\n{D} {MMM}', null, null, null, 1],
  [0.001, '{HH}:{mm}:{ss}', '\n{D} {MMM}', null, '\n{D} {MMM}', null, null, null, 1],
];

export function createPanel(series: Series, fleet: Fleet): Panel {
  const element = byId(`${fleet}-plot`);
  const secondsAt = (step: number): number => timeAt(series, step) / 1000;
  let [view, top, rows] = [{ from: 0, to: series.steps }, 1, [0]];

  const axis = { font: FONT, stroke: () => colour('muted'), ticks: { show: false }, gap: 6 };
  const grid = { stroke: () => colour('rule'), width: 1 };
  const stairs = { paths: uPlot.paths.stepped!({ align: 1 }), points: { show: false } };
  const plot = new uPlot(
    {
      ...sizeOf(element),
      tzDate: (seconds) => uPlot.tzDate(new Date(1000 * seconds), series.timezone),
      padding: [MARKS_HEIGHT, LABEL_ROOM, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { range: () => [secondsAt(view.from), secondsAt(view.to)] }, y: { range: () => [0, top] } },
      axes: [
        {
          ...axis,
          grid,
          space: 64,
          ...(fleet === 'ours' ? { size: 8, values: () => [] } : { size: 36, values: TIME_LABELS }),
        },
        { ...axis, grid, size: AXIS_WIDTH, space: 36, values: (_, levels) => levels.map(briefAmount) },
      ],
      // In the order of `dataOf`, which is that of drawing.
      series: [
        {},
        { ...stairs, stroke: () => colour('demand-edge'), fill: () => colour('demand'), width: 1 },
        { ...stairs, width: 0 },
        { ...stairs, stroke: () => colour('median'), width: 1, dash: dashes(1.5, 2) },
        { ...stairs, stroke: () => colour('short'), width: 0 },
        { ...stairs, stroke: () => colour(fleet), width: 1.5, dash: fleet === 'today' ? dashes(5, 2) : [] },
      ],
      bands: [
        { series: [2, 3], fill: () => colour('band') },
        { series: [4, 5], fill: ({ ctx }) => hatching(ctx) },
      ],
      hooks: {
        drawAxes: [(self) => drawParts(self, series, view)],
        draw: [(self) => drawMarks(self, series, fleet, view)],
      },
    },
    [[], [], [], [], [], []],
    element,
  );

  function dataOf(): uPlot.AlignedData {
    const { step, demand, upper, forecast } = series.columns;
    // The last row is drawn twice, so that its step has a width.
    const column = (at: (row: number) => number): (number | null)[] =>
      [...rows, rows.at(-1)!].map(at).map((value) => (Number.isNaN(value) ? null : value));
    return [
      [...rows.map((row) => secondsAt(step[row]!)), secondsAt(Math.ceil(view.to))],
      column((row) => demand[row]!),
      ...[upper, forecast].map((values) => column((row) => (fleet === 'ours' ? values[row]! : NaN))),
      column((row) => capacityAt(series, fleet, row) + unservedAt(series, fleet, row)),
      column((row) => capacityAt(series, fleet, row)),
    ];
  }

  return {
    surface: plot.over,
    draw(newView, newTop) {
      [view, top] = [newView, newTop];
      const [size, visible] = [sizeOf(element), rowsIn(series, view)];
      const group = Math.ceil(((visible.to - visible.from) * PIXELS_A_GROUP) / Math.max(100, size.width));
      // Groups start at fixed rows, or the picture would shimmer as it moves.
      const aligned = { from: visible.from - (visible.from % group), to: visible.to };
      rows = notableRows(aligned, group, (row) => series.columns.demand[row]!, [
        (row) => unservedAt(series, fleet, row),
      ]);
      plot.batch(() => {
        plot.setSize(size);
        plot.setData(dataOf());
      });
    },
    rowNear(step) {
      const distance = (row: number): number => Math.abs(series.columns.step[row]! + 0.5 - step);
      return rows.reduce((best, row) => (distance(row) < distance(best) ? row : best), rows[0]!);
    },
  };
}

const sizeOf = ({ clientWidth, clientHeight }: HTMLElement) => ({ width: clientWidth, height: clientHeight });
const dashes = (...lengths: number[]): number[] => lengths.map((length) => length * devicePixelRatio);
