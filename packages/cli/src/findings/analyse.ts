import { formatDuration, parseDuration, type Policy } from '@prescale/core';
import { hpaCounts, resolveSizing } from '@prescale/core/internal';
import { type FleetRun, type FleetSetup, type HpaSpec, replaySizing, simulateCounts } from '@prescale/core/simulate';
import { compare, type Contender } from '../compare/compare.js';
import { frontier, type Point, replicasFor } from '../compare/curve.js';
import type { AdvisedSettings } from '../compare/ours.js';
import { type Period, periodsOf } from '../compare/periods.js';
import { createScorer } from '../compare/scorer.js';
import { isoTime } from '../text/format.js';
import { accuracyOf } from './accuracy.js';
import { choose, goalLike, meets } from './advise.js';
import type { LatencyEffect } from './closed-loop.js';
import { assumptionsOf, summariseTrace } from './describe.js';
import type { Curve, Findings, Result, Span } from './findings.js';
import { type Offer, specOf } from './offers.js';
import type { Simulated } from './simulated.js';
import { Reasons } from './reasons.js';
import type { Timeline } from './timeline.js';
import { judge, SHORTEST_MS, tooShort } from './verdict.js';

const HOURS_A_MONTH = 730;
const NOT_ADVISED = '# NOT ADVISED: on simulated servers, these settings made more requests slow.\n';

/** Compares a simulation with its peers, finds the settings for the user's wish, and comes to a verdict. */
export async function analyse(
  simulated: Simulated,
  onProgress: (share: number) => void = () => {},
): Promise<{ findings: Findings; timeline: Timeline }> {
  const { simulation, policy, stages, hpa, closedLoop, isFloor, wish, gpusPerReplica } = simulated;
  const { setup, prescale, oracle } = simulation;
  const { minReplicas, maxReplicas, timezone, quantile } = resolveSizing(policy);
  const createPolicy = (): Policy => ({ ...policy, stages: stages?.create() });
  const periods = periodsOf(setup, setup.warmupMs === parseDuration(simulated.warmup));
  const score = createScorer(setup, periods);
  const contenders = await compare(
    simulation,
    createPolicy,
    { setup, periods, hpa, minReplicas, maxReplicas, timezone },
    score,
    onProgress,
  );

  const countsOf = (spec: HpaSpec, floors?: Int32Array): Int32Array =>
    closedLoop ? closedLoop.hpaCounts(spec, floors) : hpaCounts(setup.trace, spec, floors);
  const playHpa = (floors?: Int32Array): FleetRun => simulateCounts(setup, countsOf(hpa, floors));
  const runs = { prescale, floor: playHpa(prescale.desired), hpa: playHpa() };
  const recorded = simulated.recorded && recordedRun(setup, simulated.recorded);
  const todaysCounts = (recorded ?? runs.hpa).desired;
  const today = score(todaysCounts);
  const replicas = wish.gpuHoursPerMonth && wish.gpuHoursPerMonth / HOURS_A_MONTH / gpusPerReplica;
  const goal = { unserved: wish.goal ?? (replicas ? undefined : goalLike(today.earlier)), replicas };

  const trace = summariseTrace(setup.trace);
  const knownMs = (trace.steps - trace.missingSteps) * setup.trace.stepMs;
  const headline = isFloor ? 'floor' : 'prescale';
  const all = contenders.find(({ id }) => id === headline)!.trials;
  // What is advised for a goal is that goal, so only the HPA's target is left to choose. It gives way to an allowance.
  const withGoal = all.filter(({ settings, earlier }) => settings.goal && meets(earlier, { replicas }));
  const trials = withGoal.length > 0 ? withGoal : all;
  const settings = knownMs < SHORTEST_MS ? undefined : (choose(trials, goal).settings as AdvisedSettings);
  const { hpaTargetUtilization, ...sizing } = settings ?? {};
  const averageValue = hpaTargetUtilization ? hpaTargetUtilization * setup.capacityPerReplica : hpa.averageValue;
  // With a goal, or with no advice, the run to draw is the one that was simulated.
  const asSimulated = settings && !settings.goal ? undefined : simulated.reasons;
  const reasons = asSimulated ?? new Reasons(prescale.desired.length);
  const alone = asSimulated
    ? prescale.desired
    : await replaySizing(
        simulation,
        { ...createPolicy(), ...(settings && { goal: undefined }), ...sizing },
        reasons.note,
      );
  const desired = isFloor ? countsOf({ ...hpa, averageValue }, alone) : alone;

  const resultOf = (point: Point): Result => inMonths(point, simulated);
  const ours = score(desired);
  const advice = settings && {
    goal,
    met: meets(ours.later, goal),
    settings,
    chosenOn: spanOf(setup, periods.earlier),
    judgedOn: spanOf(setup, periods.later),
    earlier: resultOf(ours.earlier),
    later: resultOf(ours.later),
    today: resultOf(today.later),
    latency: closedLoop?.effectOf(desired, todaysCounts, periods.later),
  };
  const latencyOf = (offer: Offer): LatencyEffect | undefined =>
    closedLoop?.effectOf(countsOf(specOf(offer, hpa, setup.capacityPerReplica)), todaysCounts, periods.later);
  const accuracy = accuracyOf(simulation, quantile);
  const services = {
    goal: goal.unserved ?? ours.whole.unserved,
    prescale: prescale.score.unserved,
    floor: runs.floor.score.unserved,
  };

  const findings: Findings = {
    verdict: advice
      ? judge({ ...simulated, knownMs, advice, contenders, accuracy, resultOf, latencyOf })
      : tooShort(knownMs),
    trace,
    predictor: simulated.predictor,
    stages: stages?.names,
    members: simulated.members,
    lead: formatDuration(setup.leadMs),
    warmup: formatDuration(setup.warmupMs),
    capacityPerReplica: setup.capacityPerReplica,
    capacityEstimate: simulated.capacityEstimate,
    gpusPerReplica,
    headline,
    prescale: prescale.score,
    floor: runs.floor.score,
    hpa: runs.hpa.score,
    oracle: oracle.score,
    recorded: recorded?.score,
    advice,
    goalUnserved: services.goal,
    curves: contenders.map((contender) => curveOf(contender, services)),
    accuracy,
    configuration: `${advice?.latency?.isWorse ? NOT_ADVISED : ''}${simulated.configure(settings)}`,
    assumptions: assumptionsOf(simulated),
  };
  const timeline: Timeline = {
    label: simulated.label,
    trace: setup.trace,
    timezone,
    leadMs: setup.leadMs,
    scoredFrom: periods.whole.from,
    forecast: prescale.forecast,
    upper: prescale.upper,
    burst: prescale.burst,
    ...reasons.explain(alone, desired),
    ours: simulateCounts(setup, desired),
    today: recorded ? { ...recorded, name: 'As recorded' } : { ...runs.hpa, name: 'Your HPA' },
  };
  return { findings, timeline };
}

/** A count that was not recorded stays as it was. */
function recordedRun(setup: FleetSetup, counts: ArrayLike<number>): FleetRun {
  let last = Array.from(counts).find((count) => count >= 0) ?? 0;
  return simulateCounts(
    setup,
    Int32Array.from(counts, (count) => (last = count >= 0 ? Math.round(count) : last)),
  );
}

function inMonths({ replicas, unserved }: Point, { gpusPerReplica, price }: Simulated): Result {
  const gpuHoursPerMonth = replicas * gpusPerReplica * HOURS_A_MONTH;
  return { replicas, unserved, gpuHoursPerMonth, costPerMonth: price && price * gpuHoursPerMonth };
}

function spanOf({ trace: { start, stepMs } }: FleetSetup, { from, to }: Period): Span {
  return { from: isoTime(start + from * stepMs), to: isoTime(start + to * stepMs) };
}

function curveOf({ id, name, note, trials }: Contender, services: Record<keyof Curve['replicasAt'], number>): Curve {
  const points = frontier(trials, ({ whole }) => whole).map(({ whole, settings }) => ({ ...whole, settings }));
  const at = (unserved: number): number | null => replicasFor(points, unserved) ?? null;
  return {
    id,
    name,
    note,
    points,
    replicasAt: { goal: at(services.goal), prescale: at(services.prescale), floor: at(services.floor) },
  };
}
