import { formatDuration, SECOND_MS } from '@prescale/core';
import { profileFloorsFor } from '../../compare/peers/daily-profile.js';
import { IdealHpa } from '../../compare/peers/ideal-hpa.js';
import { schedulesFor } from '../../compare/peers/keda-cron.js';
import { Keda } from '../../compare/peers/keda.js';
import { downRateOf } from '../../compare/peers/knative.js';
import { Kpa } from '../../compare/peers/kpa.js';
import { LinearModel } from '../../compare/peers/phpa-models.js';
import { HISTORY_LEADS, Phpa } from '../../compare/peers/predictive-hpa.js';
import { leadOf, stepsIn } from '../../compare/peers/steps.js';
import { delaysMsOf } from '../../compare/peers/sweep.js';
import type { Terms } from '../../compare/scaler.js';
import { CONCURRENCY } from '../hpa/signals.js';
import { withMinimums } from './minimums.js';
import type { Candidate } from './rival.js';
import type { OnConcurrency } from './sketch.js';

/** A peer's settings when it scales on running plus waiting requests, which its own counts change. */
type Variants = (terms: Terms, targets: readonly number[]) => Iterable<Candidate>;

const MINIMUMS = 6;

const kedaCron: Variants = function* (terms, targets) {
  for (const { scheduleQuantile, scheduled } of schedulesFor(terms)) {
    for (const { target: threshold, delay, delayMs } of sweep(terms, targets)) {
      const create = (): OnConcurrency => {
        const spec = { threshold, minReplicaCount: terms.minReplicas, cooldownPeriod: delay };
        const keda = new Keda({ ...spec, stabilizationWindow: delay });
        return (concurrency, current, _, t) =>
          keda.sync(keda.poll(current, concurrency, scheduled[t]), concurrency, scheduled[t]);
      };
      yield { settings: { scheduleQuantile, threshold, stabilizationWindowSeconds: delayMs / SECOND_MS }, create };
    }
  }
};

const knative: Variants = function* (terms, targets) {
  for (const { target, delay, delayMs } of sweep(terms, targets)) {
    const create = (): OnConcurrency => {
      const kpa = new Kpa({ target, stableWindow: 1, scaleDownDelay: delay, downRate: downRateOf(terms.setup) });
      return (concurrency, current, ready) => kpa.tick(current, ready, concurrency, concurrency);
    };
    yield { settings: { target, 'scale-down-delay': formatDuration(delayMs) }, create };
  }
};

const predictiveHpa: Variants = function* (terms, targets) {
  const lead = leadOf(terms.setup);
  for (const historySize of HISTORY_LEADS.map((leads) => leads * lead)) {
    for (const { target: averageValue, delay, delayMs } of sweep(terms, targets)) {
      const create = (): OnConcurrency => {
        const phpa = new Phpa(averageValue, new LinearModel(historySize, lead), delay);
        return (concurrency, current) => phpa.sync(current, concurrency);
      };
      const settings = { type: 'Linear', historySize, averageValue, stabilizationWindowSeconds: delayMs / SECOND_MS };
      yield { settings, create };
    }
  }
};

const dailyProfile: Variants = function* (terms, targets) {
  for (const { profileTarget, floors } of profileFloorsFor(terms)) {
    for (const { target: reactiveTarget, delay, delayMs } of sweep(terms, targets)) {
      const create = (): OnConcurrency => {
        const hpa = new IdealHpa(reactiveTarget, delay);
        return (concurrency, current, _, t) => Math.max(floors[t]!, hpa.sync(current, concurrency));
      };
      yield { settings: { profileTarget, reactiveTarget, scaleInWindowSeconds: delayMs / SECOND_MS }, create };
    }
  }
};

/** By the peer's id. The others size from the work that arrives, and from nothing else. */
const VARIANTS: Readonly<Record<string, Variants>> = {
  'keda-cron': kedaCron,
  knative,
  'predictive-hpa': predictiveHpa,
  'daily-profile': dailyProfile,
};

/** A peer's settings on running plus waiting requests, each under several minimums. */
export function onConcurrency(id: string, terms: Terms, targets: readonly number[]): Iterable<Candidate> {
  // With no replica, nothing reports a request.
  const awake = { ...terms, minReplicas: Math.max(1, terms.minReplicas) };
  return withMinimums(CONCURRENCY.words, VARIANTS[id]?.(awake, targets) ?? [], awake, MINIMUMS);
}

/** Every other target will do, as these peers have more to tune. */
function sweep({ setup }: Terms, targets: readonly number[]): { target: number; delay: number; delayMs: number }[] {
  return delaysMsOf(setup).flatMap((delayMs) =>
    targets.filter((_, i) => i % 2 === 0).map((target) => ({ target, delay: stepsIn(delayMs, setup), delayMs })),
  );
}
