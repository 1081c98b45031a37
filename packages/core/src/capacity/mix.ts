import type { ServerReport } from '../contracts/servers.js';
import { SECOND_MS } from '../time/duration.js';

/** A mean request, in tokens. One that is answered all at once is as many steps as its prompt is long, or else one. */
export type Mix = {
  /** Computed before the first token. */
  readonly prompt: number;
  /** Steps of the engine that it takes part in. */
  readonly steps: number;
  /** In the cache while it runs, on average. 0 for a request that does not stream. */
  readonly context: number;
};

/** What a report shows of its requests, and how long one of their steps took, if it says. */
export type Served = { readonly mix: Mix; readonly gapMs: number | undefined };

/** An answer shorter than this has no gap to measure, as on a server that only reads prompts. */
const SHORTEST_STREAM = 1.5;

export function servedIn(report: ServerReport, isQueueing = false): Served | undefined {
  const { inputTokens = 0, cachedTokens = 0, outputTokens = 0, finished, running } = report;
  if (finished === 0) return undefined;
  const prompt = Math.max(0, inputTokens - cachedTokens);
  const [firstMs, wholeMs] = [report.firstToken?.meanMs, report.latency?.meanMs];
  if (outputTokens >= SHORTEST_STREAM) {
    const spread = wholeMs === undefined ? undefined : (wholeMs - (firstMs ?? 0)) / outputTokens;
    const gapMs = report.tokenGapMs ?? report.perToken?.meanMs ?? spread;
    return { mix: { prompt, steps: outputTokens, context: inputTokens + outputTokens / 2 }, gapMs };
  }
  // By Little's law, where the latency is mostly the queue.
  const tookMs = isQueueing && running ? (running / finished) * SECOND_MS : (wholeMs ?? firstMs);
  const steps = Math.max(1, prompt);
  return { mix: { prompt: 0, steps, context: 0 }, gapMs: tookMs && tookMs / steps };
}

export function between(from: Mix, to: Mix, part: number): Mix {
  return {
    prompt: from.prompt + part * (to.prompt - from.prompt),
    steps: from.steps + part * (to.steps - from.steps),
    context: from.context + part * (to.context - from.context),
  };
}

/** Means of the mix over several spans, and how well each has lately foretold the next report. */
export type MixTracker = { readonly means: readonly Mix[]; readonly errors: readonly number[]; readonly seen: number };

/** The weight of a new report in each mean. */
const GAINS = [1, 0.5, 0.25, 0.12, 0.05];
const ERROR_GAIN = 1 / 180;

/** A minute's mean is partly chance, and the mix also really moves. Which matters more is left to the record. */
export function trackMix(tracker: MixTracker | undefined, mix: Mix, costOf: (mix: Mix) => number): MixTracker {
  if (!tracker) return { means: GAINS.map(() => mix), errors: GAINS.map(() => 0), seen: 1 };
  const { means, errors, seen } = tracker;
  const cost = costOf(mix);
  return {
    means: means.map((mean, i) => between(mean, mix, GAINS[i]!)),
    errors: errors.map((error, i) => {
      const latest = Math.abs(Math.log(costOf(means[i]!) / cost));
      return error + Math.max(ERROR_GAIN, 1 / seen) * (latest - error);
    }),
    seen: seen + 1,
  };
}

export const presentMix = ({ means, errors }: MixTracker): Mix => means[errors.indexOf(Math.min(...errors))]!;
