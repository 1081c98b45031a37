import { TOKEN_FLAGS } from '../flags.js';
import type { Job } from '../job.js';
import type { Tokens } from '../reading.js';
import { type Column, findColumns, listed } from './columns.js';

const SIZE = '(tokens?|len|length|toks)';
const namedAs = (words: string, short: string): RegExp =>
  new RegExp(`\\b(${words}) ?(\\w+ )?${SIZE}\\b|\\b${SIZE} (${words})\\b|^(${short})$`);

/** What the APIs, the servers and the public traces call each count. */
const NAMES: Readonly<Record<keyof Tokens, RegExp>> = {
  cachedTokens: /\bcached\b|\bcache (read|hit)s? (\w+ )?tokens/,
  inputTokens: namedAs('input|prompt|context|prefill|request|in', 'isl|input|prompt'),
  outputTokens: namedAs('output|completion|generated|generation|decode|response|out', 'osl|output|completion'),
};
/** A limit, a time or a part of the count, and not the count. */
const OTHER_MEASURE = /\b(max|limit|time|latency|ms|details|creation|cost|price)\b/;
const REQUESTS_NAME = /^((num|n|total|number of) )?(requests|request count|req count|reqs|count|calls|rps|qps)\b/;
const WHAT = { inputTokens: "the prompts' tokens", outputTokens: "the answers' tokens" };

/** `usage.promptTokens` as `usage prompt tokens`. */
export const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();

/** The columns of each count of tokens. Only the cached ones may be absent. */
export function findTokenColumns(job: Job, all: readonly Column[]): [keyof Tokens, Column[]][] {
  const counts = all.filter(({ holds }) => holds !== 'text');
  return (['inputTokens', 'outputTokens', 'cachedTokens'] as const).flatMap((key) => {
    const [flag, asked] = [TOKEN_FLAGS[key].name, job.options[key]];
    if (asked !== undefined) return [[key, findColumns(job, all, flag, asked)]];
    const found = counts.filter((one) => tokensIn(one) === key);
    if (found.length > 1) throw job.refuse(`${flag} could be any of ${listed(found)}. Name it, or add them as a+b`);
    if (found.length === 1) return [[key, found]];
    if (key === 'cachedTokens') return [];
    const cause = `latency depends on ${WHAT[key]}, and none of ${listed(all)} is known to count them`;
    throw job.refuse(`${cause}. Name the column with ${flag}, or give --capacity in place of an objective`);
  });
}

/** Which count of tokens a column's name says that it holds. */
export function tokensIn({ name }: Column): string | undefined {
  const words = wordsOf(name);
  const role = Object.entries(NAMES).find(([, pattern]) => pattern.test(words))?.[0];
  return role === 'cachedTokens' || !OTHER_MEASURE.test(words) ? role : undefined;
}

export const countsRequests = ({ name, holds }: Column): boolean =>
  holds === 'numbers' && REQUESTS_NAME.test(wordsOf(name)) && !/token/i.test(name);

/** A column that counts requests shows that the rows are sums, and is their demand. */
export function withRequestsColumn(job: Job, others: readonly Column[]): Job {
  const { column, rows, weight, withTokens } = job.options;
  if (!withTokens) return job;
  if (weight !== undefined) throw job.refuse('--weight is not for an objective, which weighs requests by their tokens');
  const found = others.filter(countsRequests);
  if (column !== undefined || rows === 'requests' || found.length === 0) return job;
  if (found.length > 1) throw job.refuse(`any of ${listed(found)} could count the requests. Name it with --column`);
  return { ...job, options: { ...job.options, column: found[0]!.name } };
}
