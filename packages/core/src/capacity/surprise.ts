import type { Calibration } from './calibration.js';
import { type Edge, missedAt } from './find-edge.js';
import { type Trial, weightOf } from './miss-record.js';

/** Minutes' worth of requests that have missed against expectation, and that were spared against it. */
export type Surprise = {
  readonly missed: number;
  readonly spared: number;
  /** What was expected when the misses began, as they soon move the edge themselves. */
  readonly before?: Expected;
};

type Expected = { readonly edge: Edge; readonly calibration: Calibration };

export const NO_SURPRISE: Surprise = { missed: 0, spared: 0 };

/** So many say that the servers have changed in a way that their pace does not show, as by another batch cap. */
export const [MISSED_MINUTES, SPARED_MINUTES] = [7, 12];
/** A share that a clump of misses may come to without meaning anything. */
const CLUMP = 0.03;

export function watchForSurprise(surprise: Surprise, trial: Trial, now: Expected, aim: number): Surprise {
  const { before = now } = surprise;
  const [weight, expected] = [weightOf(trial), missedAt(before.edge, trial.load, aim)];
  const missed = Math.max(0, surprise.missed + weight * (trial.missed - Math.min(1, 2 * (expected + aim) + CLUMP)));
  // In units of the aim, so that a strict goal does not take longer to notice.
  const spared = Math.max(
    0,
    surprise.spared + (weight * (missedAt(now.edge, trial.load, aim) - 4 * trial.missed) * 0.01) / aim,
  );
  return { missed, spared, before: missed > 0 ? before : undefined };
}
