import { formatDuration } from '@prescale/core';
import { hpaCounts, resolveSizing } from '@prescale/core/internal';
import { type FleetRun, type FleetSetup, type HpaSpec, simulateCounts } from '@prescale/core/simulate';
import { compare } from '../compare/compare.js';
import { OURS } from '../compare/ours.js';
import { accuracyOf } from './accuracy.js';
import { adviceOf, curvesOf, otherEntries } from './background.js';
import { meets, strongest } from './choose.js';
import { assumptionsOf, notesOn, obstacleIn, summariseTrace } from './describe.js';
import { type Findings, offered } from './findings.js';
import { asGiven, propose } from './ours.js';
import { periodOf } from './period.js';
import { bestPlain, type Plain } from './plain.js';
import { type Entry, listed, mapComparison, runOf } from './runs.js';
import type { Simulated } from './simulated.js';
import { changesTo, stepsToFixed, stepsToPrescale } from '../live/hpa-steps.js';
import type { Timeline } from './timeline.js';
import { judge, type Option } from './verdict.js';

const PLAIN_NAMES = { 'tuned-hpa': 'Your HPA, retuned', fixed: 'A fixed fleet' };

/** Plays what runs today, prescale and the best plain alternative over one period, and comes to a verdict. */
export async function analyse(
  simulated: Simulated,
  onProgress: (share: number) => void = () => {},
): Promise<{ findings: Findings; timeline: Timeline }> {
  const { simulation, policy, stages, hpa, closedLoop, isFloor, gpusPerReplica, price, currency } = simulated;
  const { setup, prescale, oracle } = simulation;
  const { trace, capacityPerReplica, leadMs, warmupMs } = setup;
  const { minReplicas, maxReplicas, timezone, quantile } = resolveSizing(policy);
  const period = periodOf(trace, warmupMs);
  const steps = { from: Math.round(warmupMs / trace.stepMs), to: trace.values.length };

  const playHpa = (spec: HpaSpec, floors?: Int32Array): FleetRun =>
    simulateCounts(setup, closedLoop ? closedLoop.hpaCounts(spec, floors) : hpaCounts(trace, spec, floors));
  const given = { floor: playHpa(hpa.spec, prescale.desired), hpa: playHpa(hpa.spec) };
  const recorded = simulated.recorded && recordedRun(setup, simulated.recorded);
  const today = recorded ?? given.hpa;
  const { ours, aim } = period.lack
    ? { ours: asGiven(simulated, given.floor), aim: { unserved: today.score.unserved, words: '' } }
    : await propose(simulated, today.score, playHpa);

  const terms = {
    setup,
    period: steps,
    seenTo: (steps.from + steps.to) >> 1,
    hpa: hpa.spec,
    minReplicas,
    maxReplicas,
    timezone,
  };
  const createPolicy = () => ({ ...policy, stages: stages?.create() });
  const contenders = period.lack ? [] : await compare(simulation, createPolicy, terms, onProgress);
  // The others may miss as much as prescale is allowed to have.
  const service = Math.max(aim.unserved, meets(ours.run.score, aim) ? ours.run.score.unserved : 0);
  const plainFor = (unserved: number): Plain => bestPlain(contenders, unserved, simulated, playHpa);
  const plain = period.lack ? undefined : strongest(plainFor, ({ run }) => run.score, ours.run.score, service);

  const effects = mapComparison({ today, ours: ours.run, plain: plain?.run }, ({ desired }) =>
    period.lack || desired === today.desired ? undefined : closedLoop?.effectOf(desired, today.desired, steps),
  );
  const flagsWith: Simulated['flagsWith'] = (changes) =>
    simulated.flagsWith({ warmup: formatDuration(warmupMs), ...changes });
  function optionOf(
    which: keyof typeof effects,
    { replicas, unserved }: FleetRun['score'],
    entry: Omit<Entry, 'replicas' | 'unserved'>,
  ) {
    const objection = effects[which]?.isWorse ? 'cost less, but would slow more requests' : undefined;
    return { run: runOf({ ...entry, replicas, unserved }, period, simulated), objection };
  }

  const [todaysId, headline] = [recorded ? 'recorded' : 'hpa', isFloor ? 'floor' : 'prescale'] as const;
  const changes = isFloor ? changesTo(hpa, ours.net ?? hpa.spec, capacityPerReplica) : undefined;
  const options: { today: Option; ours: Option; plain?: Option } = {
    today: {
      ...optionOf('today', today.score, { id: todaysId, name: recorded ? 'What you ran' : 'Your HPA' }),
      ...{ steps: [], replay: { flags: flagsWith({}), run: todaysId } },
    },
    ours: {
      ...optionOf('ours', ours.run.score, { id: headline, name: OURS[headline].name, settings: ours.settings }),
      ...{ steps: stepsToPrescale(changes), replay: { flags: flagsWith(ours.flags), run: headline } },
    },
    plain: plain && {
      ...optionOf('plain', plain.run.score, { id: plain.id, name: PLAIN_NAMES[plain.id], settings: plain.settings }),
      steps:
        plain.id === 'fixed' ? stepsToFixed(plain.spec.minReplicas!) : changesTo(hpa, plain.spec, capacityPerReplica),
      replay: { flags: flagsWith(plain.flags), run: 'hpa' },
    },
  };
  const compared = mapComparison(options, ({ run }) => run);
  const others = otherEntries(contenders, service).map((entry) => runOf(entry, period, simulated));
  const accuracy = accuracyOf(simulation, quantile);
  const notes = notesOn(simulated, { period, aim, compared, others, effects, accuracy });
  const verdict = judge({ ...options, aim, period, timezone, currency, obstacle: obstacleIn(simulated), notes });
  const comparison = mapComparison(compared, ({ id }) => id);
  const peak = ours.run.desired.reduce(
    (most, count, t) => Math.max(most, count, trace.values[t]! / capacityPerReplica || 0),
    0,
  );

  const findings: Findings = {
    ...{ verdict, period, comparison, runs: [...listed(compared), ...others] },
    ...{
      trace: summariseTrace(trace),
      predictor: simulated.predictor,
      stages: stages?.names,
      members: simulated.members,
    },
    ...{ lead: formatDuration(leadMs), warmup: formatDuration(warmupMs), timezone },
    ...{ capacityPerReplica, capacityEstimate: simulated.capacityEstimate, gpusPerReplica, price, currency, headline },
    ...{ prescale: prescale.score, floor: given.floor.score, hpa: given.hpa.score, oracle: oracle.score },
    recorded: recorded?.score,
    advice: period.lack ? undefined : adviceOf(compared, aim, period, simulated, effects.ours),
    goalUnserved: aim.unserved,
    curves: curvesOf(contenders, {
      goal: aim.unserved,
      prescale: prescale.score.unserved,
      floor: given.floor.score.unserved,
    }),
    accuracy,
    configuration: offered({ verdict, comparison }, () => simulated.configure(ours.policy, peak, changes ?? [])),
    assumptions: assumptionsOf(simulated),
  };
  const { forecast, upper, burst, desired } = ours.alone;
  const timeline: Timeline = {
    ...{ label: simulated.label, trace, timezone, leadMs, scoredFrom: steps.from, forecast, upper, burst },
    ...ours.reasons.explain(desired, ours.run.desired),
    ...{ ours: ours.run, today, plain: plain?.run },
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
