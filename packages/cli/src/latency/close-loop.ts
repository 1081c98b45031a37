import { type Duration, isPrescaleError, type LatencyLimits, parseDuration } from '@prescale/core';
import { hpaCounts, resolveSizing } from '@prescale/core/internal';
import type { HpaSpec } from '@prescale/core/simulate';
import type { ClosedLoop } from '../findings/closed-loop.js';
import { hpaAgainstRecord } from '../live/todays-hpa.js';
import type { Warn } from '../text/feedback.js';
import type { Reading } from '../trace/reading.js';
import { hpaInWords } from './caveats.js';
import { effectOf, yardstickFor } from './effect.js';
import { hpaScaler, type ServingHpa } from './hpa/serving-hpa.js';
import { ARRIVALS, CONCURRENCY, RUNNING } from './hpa/signals.js';
import { type HpaClues, todaysServingHpa } from './hpa/todays-serving-hpa.js';
import { settleWorld, type World } from './settle-world.js';
import { engineInWords } from './words.js';
import { createArena, type Played } from './world/arena.js';
import { ordersBehind, type Reports } from './world/recorded-counts.js';
import { arrivalsIn } from './world/requests.js';

/** What to ask a source about, where the user has given no objective. */
export const ANY_LIMITS: LatencyLimits = { firstToken: 2000, perToken: 50, latency: 60_000 };
const ANY_GOAL = 0.01;
/** A setting that is printed to three digits is still the same. */
const SAME = 0.01;

interface Terms extends Pick<HpaClues, 'given' | 'sizing' | 'found'> {
  readonly kind: 'arrivals' | 'concurrency';
  readonly capacityPerReplica: number;
  readonly warmup: Duration;
}

/**
 * For a backtest against a capacity: the servers that the history suggests, on which to play the HPA and try advice.
 * `spec` is that HPA in the demand's unit. Undefined if the source tells too little of its servers.
 */
export function closeLoop(reading: Reading, terms: Terms, warn: Warn): (ClosedLoop & { spec: HpaSpec }) | undefined {
  const { trace, reports } = reading;
  const world = reports && worldOf(reading, reports, warn);
  if (!world) return undefined;
  const { leadMs, targetUtilization } = resolveSizing(terms.sizing);
  const { trace: requests, engine, patienceMs } = world;
  const objective = yardstickFor(engine, reports);
  const warmupMs = parseDuration(terms.warmup);
  const arena = createArena({ trace: requests, engine, patienceMs, objective, leadMs, warmupMs }, ANY_GOAL);

  const demand = terms.kind === 'concurrency' ? CONCURRENCY : ARRIVALS;
  const valueAt = (share: number): number => share * terms.capacityPerReplica;
  const todays = todaysServingHpa({ ...terms, reports, signal: demand, valueAt }, arena, warn);
  const { targets, basis, ...bounds } = todays;
  const own = targets.find(({ signal }) => signal === demand || (signal === RUNNING && demand === CONCURRENCY));
  const spec = { ...bounds, averageValue: own?.value ?? valueAt(targetUtilization) };

  function retuned({ averageValue, ...rest }: HpaSpec): ServingHpa {
    const isSame = Math.abs(averageValue / spec.averageValue - 1) < SAME;
    return { ...rest, basis, targets: isSame ? targets : [{ signal: own?.signal ?? demand, value: averageValue }] };
  }

  const runs = new WeakMap<Int32Array, Played>();
  function play(changed: HpaSpec, floors?: Int32Array): Int32Array {
    const run = arena.play(hpaScaler(retuned(changed), trace.stepMs, floors));
    // What is before the play is drawn, and never scored.
    const counts = hpaCounts(trace, changed, floors);
    counts.set(run.desired, arena.scoredFrom);
    runs.set(counts, run);
    return counts;
  }
  const playedOf = (counts: Int32Array): Played =>
    runs.get(counts) ?? runs.set(counts, arena.play(counts)).get(counts)!;

  const asItIs = play(spec);
  const described = hpaInWords(todays, '--hpa-target-utilization');
  const recordedSteps = reports.flatMap((report, t) =>
    t >= arena.scoredFrom && report?.replicas !== undefined ? [t] : [],
  );
  const meanOf = (counts: Int32Array): number =>
    recordedSteps.reduce((sum, t) => sum + counts[t]!, 0) / recordedSteps.length;
  const orders = ordersBehind(reports, Math.ceil(leadMs / trace.stepMs));
  return {
    spec,
    hpaCounts: (changed, floors) => (changed === spec && !floors ? asItIs : play(changed, floors)),
    effectOf: (changed, today, { from, to }) =>
      effectOf(
        playedOf(changed),
        playedOf(today),
        { from: from - arena.scoredFrom, to: to - arena.scoredFrom },
        objective,
      ),
    notes: [
      ...(basis === 'inferred' || basis === 'assumed' ? [described] : []),
      ...(orders && recordedSteps.length > 0 ? hpaAgainstRecord(meanOf(asItIs), meanOf(orders)) : []),
    ],
    assumptions: [
      described,
      `Alone and over prescale, it is played on the requests that arrived, on simulated servers that were fitted to yours: ${engineInWords(engine)}. The curves have no such queue, which flatters every scaler in them.`,
    ],
  };
}

function worldOf(reading: Reading, reports: Reports, warn: Warn): World | undefined {
  try {
    return settleWorld({ ...reading, trace: arrivalsIn(reading.trace, reports) }, {});
  } catch (error) {
    if (!isPrescaleError(error) || error.code !== 'invalid-input') throw error;
    warn('the history has too little of what the servers did, so what the advice does to latency is not known');
    return undefined;
  }
}
