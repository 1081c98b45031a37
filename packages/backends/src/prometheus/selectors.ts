import { parseDuration } from '@prescale/core';

/** A place where a query reads stored samples. */
export interface Selector {
  /** The metric's name and matchers, as written. */
  readonly series: string;
  /** What is in the brackets of a range selector, such as `5m`. */
  readonly range?: string;
}

const STRING = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + '`[^`]*`';
const COMMENT = '#.*';
const MATCHERS = String.raw`\{(?:${STRING}|${COMMENT}\n|[^}"'#\x60])*\}`;
const BRACKETS = String.raw`\[[^\]]*\]`;
const WORD = String.raw`[\w:.]+`;
const TOKEN = new RegExp([STRING, COMMENT, MATCHERS, BRACKETS, WORD, String.raw`\S`].join('|'), 'g');

const BEFORE_LABELS = /^(by|without|on|ignoring|group_left|group_right)$/i;
const KEYWORD = /^(and|or|unless|atan2|bool|offset|inf|nan)$/i;
const AFTER_FUNCTION = /^(\(|by|without)$/i;
const SHIFT_IN_TIME = /^(offset|@)$/i;

/**
 * The selectors through which a query reads the present, each once: those under `offset` or `@` are left out.
 * It only scans, and leaves it to the server to say whether the query is valid.
 */
export function selectorsOf(query: string): Selector[] {
  const tokens = (query.match(TOKEN) ?? []).filter((token) => !token.startsWith('#'));
  const selectors: Selector[] = [];
  const next = () => tokens[0] ?? '';
  const takeIf = (start: string) => (next().startsWith(start) ? tokens.shift() : undefined);

  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (BEFORE_LABELS.test(token)) {
      if (next() === '(') tokens.splice(0, tokens.indexOf(')') + 1);
      continue;
    }
    const isMetric = /^[a-z_:]/i.test(token) && !KEYWORD.test(token) && !AFTER_FUNCTION.test(next());
    if (!isMetric && !token.startsWith('{')) continue;

    const series = token + (takeIf('{') ?? '');
    const brackets = takeIf('[')?.slice(1, -1).trim();
    // With a colon it is a subquery, which reads the series as an instant selector does.
    const range = brackets?.includes(':') ? undefined : brackets;
    const isRepeat = selectors.some((other) => other.series === series && other.range === range);
    if (!isRepeat && !SHIFT_IN_TIME.test(next())) selectors.push({ series, range });
  }
  return selectors;
}

/** What the selectors select, each once, whatever their ranges. */
export const seriesOf = (selectors: readonly Selector[]): string[] => [
  ...new Set(selectors.map(({ series }) => series)),
];

/** The length of a selector's range: 0 if it has none, and `Infinity` if it is in weeks, years or a dialect. */
export function rangeMsOf({ range }: Selector): number {
  if (range === undefined) return 0;
  return /^(\d{1,9}(ms|[smhd]))+$/.test(range) ? parseDuration(range) : Infinity;
}
