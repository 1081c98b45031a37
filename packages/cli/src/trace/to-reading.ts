import { formatDuration, SECOND_MS } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { figure, quoted } from '../text/format.js';
import { TOKEN_FLAGS } from './flags.js';
import type { Signals } from './grid/series.js';
import type { Layout } from './layout/layout.js';
import { RECORDED } from './layout/roles.js';
import { wordsOf } from './layout/token-columns.js';
import type { Reading, Tokens } from './reading.js';

const RATE_NAME = /\b(per sec(ond)?|s|rps|qps|rate)$/;
const MEAN_NAME = /\b(mean|avg|average|per request)\b/;

export function toReading(layout: Layout, read: Signals): Reading {
  const [{ job, isLog }, { start, stepMs, signals }] = [layout, read];
  const { name, columns, values: demand } = signals[0]!;
  const values = job.options.gaps === 'zero' ? demand.map((value) => value || 0) : demand;
  const sides = signals.filter(({ is }) => is === 'side').map((one) => [one.name, one.values] as const);
  const facts = signals.filter(({ is }) => RECORDED.some((one) => one === is));
  const recorded = Object.fromEntries(facts.map((one) => [one.is, one.values]));
  const trace = { start, stepMs, values, ...(sides.length > 0 && { sides: Object.fromEntries(sides) }) };
  const label = isLog ? `${name || 'requests'} per second` : columns.every(({ isNamed }) => isNamed) ? name : 'value';
  return { trace, label, recorded, ...(job.options.withTokens && toRequests(layout, read, trace)) };
}

/** What was read as requests a second, with the mean tokens of each. A log has them so, and a series has sums. */
function toRequests({ job, isLog }: Layout, { signals, rowMs = SECOND_MS }: Signals, trace: Trace): Partial<Reading> {
  const [counts, demandName] = [Float64Array.from(trace.values), signals[0]!.name];
  if (!counts.some((count) => count > 0)) throw job.refuse('it has no request, so there is no latency to simulate');
  const isRate = isLog || RATE_NAME.test(wordsOf(demandName));
  const values = isRate ? counts : counts.map((count) => count / (rowMs / SECOND_MS));

  const read = signals.flatMap(({ is, name, values: given }) => {
    if (!(is in TOKEN_FLAGS)) return [];
    const isMean = isLog || MEAN_NAME.test(wordsOf(name));
    const means = given.map((tokens, t) => (counts[t]! > 0 ? tokens / (isMean ? 1 : counts[t]!) : NaN));
    if (means.some((mean) => mean >= 0)) return [{ is, name, means }];
    if (is === 'cachedTokens') return [];
    const flag = TOKEN_FLAGS[is as keyof Tokens].name;
    throw job.refuse(`${quoted(name)} has no value beside any request. Name the column with ${flag}`);
  });

  const rows = isLog
    ? 'a log with a row for each request'
    : `${quoted(demandName)} ${isRate ? 'a second' : `in each ${formatDuration(rowMs)}`}`;
  const lengths = read.map(({ name, means }) => `${figure(meanOf(means, values))} ${quoted(name)}`);
  job.note(`read as ${rows}. The mean request has ${lengths.join(' and ')}`);
  const tokens = Object.fromEntries(read.map(({ is, means }) => [is, means])) as Partial<Tokens> as Tokens;
  return { trace: { ...trace, values }, label: 'requests per second', tokens };
}

function meanOf(means: Float64Array, weights: Float64Array): number {
  const total = weights.reduce((sum, weight, t) => sum + (means[t]! >= 0 ? weight : 0), 0);
  return means.reduce((sum, mean, t) => sum + (mean * weights[t]! || 0), 0) / total;
}
