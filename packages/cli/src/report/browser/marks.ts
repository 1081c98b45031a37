import type uPlot from 'uplot';
import type { Measure, Range, Series, Fleet } from '../series.js';
import { colour } from './dom.js';
import { rowsIn, unservedAt } from './rows.js';
import { placeOf, stepAt } from './view.js';

/** The pixels above a chart in which unserved demand and bursts are marked, as either may be too brief to see. */
export const MARKS_HEIGHT = 24;
/** In pixels. The least that is unserved shows, and all of the demand has the full height. */
const BAR = { width: 3, least: 1, most: 14 };
const BURST = { shape: 'M0-24l3.2 4L0-16l-3.2-4z', spacing: 8 };

/** A bar for the share of demand that went unserved, a diamond for a burst, and dots where there is no data. */
export function drawMarks({ ctx, bbox }: uPlot, series: Series, fleet: Fleet, view: Range): void {
  const width = bbox.width / devicePixelRatio;
  const diamond = new Path2D(BURST.shape);
  let lastBurst = -Infinity;
  ctx.save();
  for (let x = 0; x < width; x += BAR.width) {
    const end = Math.min(width, x + BAR.width);
    const rows = rowsIn(series, { from: stepAt(view, x / width), to: stepAt(view, end / width) });
    ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, bbox.left + x * devicePixelRatio, bbox.top);

    const unserved = sumOf(rows, (row) => unservedAt(series, fleet, row));
    if (unserved > 0) {
      const height =
        BAR.least + ((BAR.most - BAR.least) * unserved) / sumOf(rows, (row) => series.columns.demand[row]!);
      ctx.fillStyle = colour('short');
      ctx.fillRect(0, -2 - height, end - x, height);
    }
    if (sumOf(rows, (row) => Number(series.columns.demand[row]! >= 0)) === 0) {
      ctx.fillStyle = colour('demand-edge');
      for (let y = 2; y < bbox.height / devicePixelRatio; y += 2 * BAR.width)
        ctx.fillRect(1, y + (x % 2) * BAR.width, 1, 1);
    }
    if (fleet === 'ours' && x - lastBurst >= BURST.spacing && sumOf(rows, (row) => series.columns.burst[row]!) > 0) {
      lastBurst = x;
      ctx.fillStyle = colour('burst');
      ctx.fill(diamond);
    }
  }
  ctx.restore();
}

function sumOf({ from, to }: Range, measure: Measure): number {
  let sum = 0;
  for (let row = from; row < to; row++) sum += measure(row) || 0;
  return sum;
}

/** Shades the warm-up, and draws a line where each part of the history starts. */
export function drawParts({ ctx, bbox }: uPlot, { parts }: Series, view: Range): void {
  const xOf = (step: number): number => bbox.left + bbox.width * Math.max(0, Math.min(1, placeOf(view, step)));
  ctx.save();
  for (const { kind, from, to } of parts) {
    ctx.fillStyle = colour('shade');
    if (kind === 'warm-up') ctx.fillRect(xOf(from), bbox.top, xOf(to) - xOf(from), bbox.height);
    ctx.fillStyle = colour('muted');
    if (from > view.from && from < view.to)
      ctx.fillRect(Math.round(xOf(from)), bbox.top, devicePixelRatio, bbox.height);
  }
  ctx.restore();
}

/** The fill of unserved demand. */
export function hatching(ctx: CanvasRenderingContext2D): CanvasPattern {
  const tile = Object.assign(document.createElement('canvas'), { width: 20, height: 20 });
  const pen = tile.getContext('2d')!;
  pen.fillStyle = colour('short');
  pen.fillRect(0, 0, 12, 20);
  const pattern = ctx.createPattern(tile, 'repeat')!;
  pattern.setTransform(new DOMMatrix().rotate(45).scale(devicePixelRatio / 5));
  return pattern;
}
