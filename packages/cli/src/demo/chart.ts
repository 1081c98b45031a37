import type { Paint, Style } from '../text/paint.js';

/** One moment, in requests a second. */
export interface Column {
  readonly demand: number;
  /** The part of it that met the objective. */
  readonly met: number;
  /** What the ready replicas can serve. */
  readonly ready: number;
  /** The same, with those that are still booting. */
  readonly ordered: number;
}

const MARKS = {
  'in time': { glyph: '█', style: 'cyan' },
  missed: { glyph: '×', style: 'red' },
  spare: { glyph: '░', style: 'green' },
  booting: { glyph: '·', style: 'yellow' },
} as const satisfies Record<string, { glyph: string; style: Style }>;

type Mark = keyof typeof MARKS;

const ROWS = 10;
/** Every second row has a label, which is then a multiple of five. */
const ROUND_HEIGHT = 2.5;
const LABEL_WIDTH = 5;

/** The least round height of a row at which `highest` fits the chart. */
export function rowHeightFor(highest: number): number {
  return Math.ceil(highest / ROWS / ROUND_HEIGHT) * ROUND_HEIGHT;
}

/** Demand against capacity, a character for each column. Each cell shows what is true at its middle. */
export function plot(columns: readonly Column[], rowHeight: number, paint: Paint): string[] {
  return Array.from({ length: ROWS }, (_, fromTop) => {
    const top = (ROWS - fromTop) * rowHeight;
    const axis = fromTop % 2 === 0 ? `${String(top).padStart(LABEL_WIDTH)} ┤` : `${' '.repeat(LABEL_WIDTH)} │`;
    let cells = columns
      .map((column) => glyphAt(column, top - rowHeight / 2))
      .join('')
      .trimEnd();
    for (const { glyph, style } of Object.values(MARKS)) {
      cells = cells.replace(new RegExp(`${glyph}+`, 'g'), (run) => paint(style, run));
    }
    return paint('dim', axis) + cells;
  });
}

function glyphAt({ demand, met, ready, ordered }: Column, level: number): string {
  let mark: Mark | undefined;
  if (level <= demand) mark = level <= met ? 'in time' : 'missed';
  else if (level <= ordered) mark = level <= ready ? 'spare' : 'booting';
  return mark ? MARKS[mark].glyph : ' ';
}

/** The axis under a plot of `width` columns, with a label at every `every` of them. */
export function timeAxis(width: number, every: number, labelAt: (column: number) => string, paint: Paint): string[] {
  const rule = Array.from({ length: width }, (_, column) => (column % every === 0 ? '┬' : '─')).join('');
  const labels = Array.from({ length: Math.ceil(width / every) }, (_, tick) => labelAt(tick * every).padEnd(every));
  const margin = ' '.repeat(LABEL_WIDTH);
  return [`${margin} └${rule}`, `${margin}${labels.join('').trimEnd()}`].map((line) => paint('dim', line));
}

export function legend(paint: Paint): string {
  const entries = Object.entries(MARKS).map(([name, { glyph, style }]) => `${paint(style, glyph)} ${name}`);
  return `${' '.repeat(LABEL_WIDTH + 2)}${entries.join('   ')}`;
}
