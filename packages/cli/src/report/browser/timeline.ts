import { type Range, type Series, FLEETS } from '../series.js';
import { wallClockIn } from '../words.js';
import { followAppearance, followCommands } from './commands.js';
import { byId } from './dom.js';
import { explain } from './explain.js';
import { followPointers, followWheel } from './gestures.js';
import { createOverlay, labelParts } from './overlays.js';
import { createPanel } from './panel.js';
import { capacityAt, rowAt, rowsIn, timeAt } from './rows.js';
import { confined, moved, placeOf, stepAt, zoomed } from './view.js';

/** Draws both fleets on one scale, and keeps them on one view and one chosen step. */
export function startTimeline(series: Series): void {
  const wallClock = wallClockIn(series.timezone);
  const whole = { from: 0, to: series.steps };
  const frame = byId('panels');
  const panels = FLEETS.map((fleet) => createPanel(series, fleet));
  const cursors = panels.map(({ surface }) => createOverlay(surface, 'cursor'));
  const selections = panels.map(({ surface }) => createOverlay(surface, 'selection'));
  const placeParts = labelParts(byId('parts'), series.parts);
  let view: Range = whole;
  let chosen: number | undefined;

  const chosenStep = (): number => (chosen === undefined ? NaN : series.columns.step[chosen]!);
  const isChosenInView = (): boolean => chosenStep() + 1 > view.from && chosenStep() < view.to;
  function placeCursors(): void {
    const steps = isChosenInView() ? { from: chosenStep(), to: chosenStep() + 1 } : undefined;
    for (const cursor of cursors) cursor.cover(view, steps);
  }

  function show(wanted: Range): void {
    view = confined(wanted, series.steps);
    const top = topOf(series, view);
    for (const panel of panels) panel.draw(view, top);
    placeParts(view);
    placeCursors();
    const ends = [Math.floor(view.from), Math.ceil(view.to) - 1].map((step) => wallClock.moment(timeAt(series, step)));
    byId('range').textContent = ends.join(' to ');
  }

  function choose(row: number): void {
    chosen = Math.max(0, Math.min(series.columns.step.length - 1, row));
    const words = explain(series, chosen, wallClock);
    byId('moment').textContent = words.moment;
    byId('reason').textContent = words.reason;
    for (const fleet of FLEETS) byId(`${fleet}-state`).textContent = words[fleet];
    placeCursors();
  }

  function stepBy(rows: number): void {
    choose(isChosenInView() ? chosen! + rows : rowAt(series, stepAt(view, 0.5)));
    if (!isChosenInView()) show(moved(view, placeOf(view, chosenStep()) - 0.5));
  }
  const zoomBy = (factor: number): void =>
    show(zoomed(view, factor, isChosenInView() ? placeOf(view, chosenStep() + 0.5) : 0.5));

  for (const panel of panels) {
    const select = (steps: Range | undefined): void => selections.forEach((each) => each.cover(view, steps));
    const controls = { view: () => view, show, select, point: (step: number) => choose(panel.rowNear(step)) };
    followPointers(panel.surface, controls);
    followWheel(panel.surface, controls);
  }
  followCommands(frame, {
    in: () => zoomBy(1 / 2),
    out: () => zoomBy(2),
    earlier: () => show(moved(view, -1 / 2)),
    later: () => show(moved(view, 1 / 2)),
    reset: () => show(whole),
    previous: () => stepBy(-1),
    next: () => stepBy(1),
  });
  for (const link of document.querySelectorAll<HTMLElement>('a[data-step]')) {
    link.addEventListener('click', (event) => {
      // Following the link would take the focus away again, and with it the arrow keys.
      event.preventDefault();
      byId('timeline').scrollIntoView();
      frame.focus({ preventScroll: true });
      show({ from: Number(link.dataset.from), to: Number(link.dataset.to) });
      choose(rowAt(series, Number(link.dataset.step)));
    });
  }
  followAppearance(frame, () => show(view));
  show(whole);
}

/** The highest level to show. The forecast has no say, as one wild band would flatten all else. */
function topOf(series: Series, view: Range): number {
  const { from, to } = rowsIn(series, view);
  let top = 0;
  for (let row = from; row < to; row++) {
    const demand = series.columns.demand[row]! || 0;
    top = Math.max(top, demand, capacityAt(series, 'ours', row), capacityAt(series, 'today', row));
  }
  return 1.05 * top || 1;
}
