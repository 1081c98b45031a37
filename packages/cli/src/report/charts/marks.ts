import { type Content, type Html, html } from '../html.js';

// A chart's places are percentages of its box, so it takes any width while its text and markers keep their size.

/** Across and down, each from 0 to 100. */
export type Place = readonly [x: number, y: number];

interface Tick {
  readonly at: number;
  readonly label: string;
}

const SHAPES = {
  circle: 'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0',
  square: 'M-3-3h6v6h-6z',
  triangle: 'M0-4 4 3h-8z',
  cross: 'M-3-3 3 3M3-3-3 3',
  diamond: 'M0-8 8 0 0 8-8 0z',
  ring: 'M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0',
};
export type Shape = keyof typeof SHAPES;

/** The fill of unserved demand, defined once for the page. */
export const HATCHING = html`<svg class="definitions" aria-hidden="true">
  <pattern id="hatching" width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <rect width="2.4" height="4" />
  </pattern>
</svg>`;

const short = (value: number): number => Number(value.toFixed(2));
export const share = (value: number): string => `${short(value)}%`;

/** A line or an area for each list of places, cut off at the chart's edges. */
export function paths(className: string, runs: readonly (readonly Place[])[]): Html {
  const outline = runs.map((run) => `M${run.map((place) => place.map(short).join(' ')).join(' ')}`).join('');
  return html`<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="${className}" d="${outline}" /></svg>`;
}

/** Draws `content`, which is measured in pixels, around a place. */
export function pinned([x, y]: Place, content: Content): Html {
  return html`<svg class="pinned" x="${share(x)}" y="${share(y)}">${content}</svg>`;
}

export function marker(className: string, shape: Shape, title?: string): Html {
  return html`<path class="marker ${className}" d="${SHAPES[shape]}">${title && html`<title>${title}</title>`}</path>`;
}

/** A chart with its grid and the labels of its axes. */
export function chart(description: string, ticks: Record<'x' | 'y', readonly Tick[]>, content: Content): Html {
  const across = ticks.y.map(
    ({ at, label }) =>
      html`<line class="rule" x2="100%" y1="${share(at)}" y2="${share(at)}" />
        <text class="end" x="-6" y="${share(at)}" dy="4">${label}</text>`,
  );
  const down = ticks.x.map(
    ({ at, label }) =>
      html`<line class="rule" y2="100%" x1="${share(at)}" x2="${share(at)}" />
        <text class="middle" x="${share(at)}" y="100%" dy="17">${label}</text>`,
  );
  return html`<div class="chart"><svg role="img" aria-label="${description}">${across}${down}${content}</svg></div>`;
}

/** Round values from `low` to `high`, at most about `count` of them. */
export function roundValues(low: number, high: number, count: number): number[] {
  const least = (high - low) / count;
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** One entry of a legend. `sample` is drawn around the middle of a box of 28 by 16 pixels. */
export function key(sample: Content, name: string): Html {
  return html`<li><svg viewBox="-14 -8 28 16" aria-hidden="true">${sample}</svg>${name}</li>`;
}

export const lineSample = (className: string): Html => html`<path class="line ${className}" d="M-14 0h28" />`;
export const areaSample = (className: string): Html => html`<path class="${className}" d="M-12-6h24v12h-24z" />`;

/** A bar that fills `part` of its cell, from 0 to 1. */
export function bar(part: number, className: string): Html {
  return html`<svg class="bar ${className}" aria-hidden="true">
    <rect width="${share(100 * (part || 0))}" height="100%" rx="2" />
  </svg>`;
}
