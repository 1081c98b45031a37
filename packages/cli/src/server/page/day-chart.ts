import type { DayPoint } from '@prescale/core/internal';
import { areaSample, key, lineSample, paths, type Place } from '../../report/charts/marks.js';
import { type Html, html } from '../../report/html.js';
import { amount } from '../../report/words.js';
import { spanInWords } from '../../status/words.js';
import type { Day } from '../days.js';

type Field = Exclude<keyof DayPoint, 'time'>;

/** The last day, and beside it the forecast, which is too short to be seen on the same scale of time. */
export function dayChart({ past, now, median, upper }: Day, leadMs: number | undefined): Html {
  const points = past.points();
  const values = [now, upper, ...points.flatMap(({ load, withPrescale, without }) => [load, withPrescale, without])];
  const top = roundTop(Math.max(1, ...values.filter(Number.isFinite)));
  const down = (value: number): number => 100 - (100 * value) / top;
  const runs = (field: Field): Place[][] => runsOf(points.map((point) => down(point[field])));
  const areas = runs('load').map((run): Place[] => [[run[0]![0], 100], ...run, [run.at(-1)![0], 100]]);
  const from: Place = [0, down(Number.isNaN(now) ? median : now)];
  const ahead = Number.isFinite(median + upper) && [
    paths('load', [[[0, 100], from, [100, down(median)], [100, 100]]]),
    paths('range', [[from, [100, down(upper)], [100, down(median)]]]),
    paths('expected', [[from, [100, down(median)]]]),
  ];
  return html`<figure>
    <div class="day" role="img" aria-label="Demand and ready replicas in the last day, and the forecast">
      <div class="scale"><span>${amount(top)}</span><span>${amount(top / 2)}</span><span>0</span></div>
      <div class="plot">
        ${paths('load', areas)}${paths('with', runs('withPrescale'))}${paths('without', runs('without'))}
      </div>
      <div class="plot ahead">${ahead}</div>
      <div class="times"><span>24 h ago</span><span>12 h</span><span>now</span></div>
      <div class="times"><span>${leadMs !== undefined && `+${spanInWords(leadMs)}`}</span></div>
    </div>
    <ul class="keys">
      ${key(lineSample('with'), 'Replicas with prescale')}${key(lineSample('without'), 'Without')}
      ${key(areaSample('load'), 'Demand, in replicas')}${key(areaSample('range'), 'Forecast')}
    </ul>
  </figure>`;
}

/** The stretches with no gap. Each is as wide as its slots, so that a single one shows too. */
function runsOf(heights: readonly number[]): Place[][] {
  const width = 100 / heights.length;
  const runs: Place[][] = [];
  for (const [i, height] of heights.entries()) {
    if (!Number.isFinite(height)) continue;
    if (!Number.isFinite(heights[i - 1])) runs.push([[i * width, height]]);
    runs.at(-1)!.push([(i + 1) * width, height]);
  }
  return runs;
}

/** A little above the highest value, and with a round half. */
function roundTop(highest: number): number {
  const step = Math.max(2, 2 * 10 ** Math.floor(Math.log10(highest / 2.5)));
  return Math.ceil((1.02 * highest) / step) * step;
}
