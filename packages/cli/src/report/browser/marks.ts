import type uPlot from 'uplot';
import type { Measure, Range, Series, Side } from '../series.js';
import { colour } from './dom.js';
import { rowsIn, shortfallAt } from './rows.js';
import { placeOf } from './view.js';

/** The pixels above a chart in which shortfalls and bursts are marked, as either may be too brief to see. */
export const MARKS_HEIGHT = 20;
const MARK_SPACING = 7;
const SHAPES = { short: 'M-3.5-9h7L0-2z', burst: 'M0-19l3.2 4L0-11l-3.2-4z' };

export function drawMarks({ ctx, bbox }: uPlot, series: Series, side: Side, view: Range): void {
  const rows = rowsIn(series, view);
  function mark(kind: keyof typeof SHAPES, measure: Measure): void {
    const shape = new Path2D(SHAPES[kind]);
    ctx.fillStyle = colour(kind);
    let last = -Infinity;
    for (let row = rows.from; row < rows.to; row++) {
      if (!measure(row)) continue;
      const x = bbox.width * placeOf(view, series.columns.step[row]! + 0.5);
      if (x < 0 || x > bbox.width || x - last < MARK_SPACING * devicePixelRatio) continue;
      last = x;
      ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, bbox.left + x, bbox.top);
      ctx.fill(shape);
    }
  }
  ctx.save();
  mark('short', (row) => shortfallAt(series, side, row));
  if (side === 'ours') mark('burst', (row) => series.columns.burst[row]!);
  ctx.restore();
}

/** Shades the warm-up, and draws a line where each part of the history starts. */
export function drawParts({ ctx, bbox }: uPlot, { parts }: Series, view: Range): void {
  const xOf = (step: number): number => bbox.left + bbox.width * Math.max(0, Math.min(1, placeOf(view, step)));
  ctx.save();
  for (const { kind, from, to } of parts) {
    ctx.fillStyle = colour('shade');
    if (kind === 'warm-up') ctx.fillRect(xOf(from), bbox.top, xOf(to) - xOf(from), bbox.height);
    ctx.fillStyle = colour('muted');
    if (from > view.from && from < view.to) ctx.fillRect(xOf(from), bbox.top, devicePixelRatio, bbox.height);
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
