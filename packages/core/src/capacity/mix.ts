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

export const isStreamed = ({ context }: Mix): boolean => context > 0;

/** Whether a report shows answers that come a token at a time, and how long one takes. */
export const streams = (report: ServerReport): boolean => report.outputTokens! >= SHORTEST_STREAM && gapIn(report)! > 0;

export function servedIn(report: ServerReport, asStream: boolean, isQueueing = false): Served | undefined {
  const { inputTokens = 0, cachedTokens = 0, outputTokens, finished, running } = report;
  if (finished === 0 || (asStream && !outputTokens)) return undefined;
  const prompt = Math.max(0, inputTokens - cachedTokens);
  if (asStream)
    return { mix: { prompt, steps: outputTokens!, context: inputTokens + outputTokens! / 2 }, gapMs: gapIn(report) };
  // By Little's law, where the latency is mostly the queue.
  const tookMs =
    isQueueing && running ? (running / finished) * SECOND_MS : (report.latency?.meanMs ?? report.firstToken?.meanMs);
  const steps = Math.max(1, prompt);
  return { mix: { prompt: 0, steps, context: 0 }, gapMs: tookMs && tookMs / steps };
}

function gapIn({ tokenGapMs, perToken, latency, firstToken, outputTokens }: ServerReport): number | undefined {
  const wholeMs = latency?.meanMs;
  return tokenGapMs ?? perToken?.meanMs ?? (wholeMs && (wholeMs - (firstToken?.meanMs ?? 0)) / outputTokens!);
}

export function between(from: Mix, to: Mix, part: number): Mix {
  return {
    prompt: from.prompt + part * (to.prompt - from.prompt),
    steps: from.steps + part * (to.steps - from.steps),
    context: from.context + part * (to.context - from.context),
  };
}

/** Means of the mix over several spans, and how well each has lately foretold a later report. */
export type MixTracker = {
  readonly means: readonly Mix[];
  readonly errors: readonly number[];
  readonly trials: number;
  /** The means that are to be judged next, and their age. */
  readonly staked: readonly Mix[];
  readonly stakedMinutes: number;
};

/** The span of each mean. The first stands until they have been compared. */
const MEAN_MINUTES = [4, 1, 2, 8, 20, 60];
/** Further ahead than any report's window, as reports that overlap foretell each other's chance. */
const AHEAD_MINUTES = 4;
const TRIALS = 100;

export function firstMixes(mix: Mix): MixTracker {
  const means = MEAN_MINUTES.map(() => mix);
  return { means, errors: means.map(() => 0), trials: 0, staked: means, stakedMinutes: 0 };
}

/** A minute's mean is partly chance, and the mix also really moves. Which matters more is left to the record. */
export function trackMix(tracker: MixTracker, mix: Mix, minutes: number, costOf: (mix: Mix) => number): MixTracker {
  const stakedMinutes = tracker.stakedMinutes + minutes;
  const seenMinutes = tracker.trials * AHEAD_MINUTES + stakedMinutes;
  const gainOf = (i: number): number => Math.min(1, minutes / Math.min(MEAN_MINUTES[i]!, seenMinutes));
  const means = tracker.means.map((mean, i) => between(mean, mix, gainOf(i)));
  if (stakedMinutes < AHEAD_MINUTES) return { ...tracker, means, stakedMinutes };
  const [cost, trials] = [costOf(mix), Math.min(TRIALS, tracker.trials + 1)];
  const errors = tracker.errors.map(
    (error, i) => error + (Math.abs(Math.log(costOf(tracker.staked[i]!) / cost)) - error) / trials,
  );
  return { means, errors, trials, staked: means, stakedMinutes: 0 };
}

export const presentMix = ({ means, errors }: MixTracker): Mix => means[errors.indexOf(Math.min(...errors))]!;
