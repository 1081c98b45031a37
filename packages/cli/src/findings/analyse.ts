import { formatDuration } from '@prescale/core';
import { hpaCounts, resolveSizing } from '@prescale/core/internal';
import { simulateCounts } from '@prescale/core/simulate';
import { compare } from '../compare/compare.js';
import { changesTo, stepsToFixed, stepsToPrescale } from '../live/hpa-steps.js';
import { accuracyOf } from './accuracy.js';
import { adviceOf, curvesOf, otherEntries } from './background.js';
import { meets, strongest } from './choose.js';
import { assumptionsOf, notesOn, obstacleIn, summariseTrace } from './describe.js';
import { type Findings, offered } from './findings.js';
import { playAt, propose } from './ours.js';
import { periodOf } from './period.js';
import { bestPlain } from './plain.js';
import { listed, mapComparison, runOf } from './runs.js';
import type { Candidate, PlayHpa, Simulated } from './simulated.js';
import { meanHourlyCost } from './tier-costs.js';
import type { Timeline } from './timeline.js';
import { playToday } from './today.js';
import { judge, type Option } from './verdict.js';

/** Plays what runs today, prescale and the best plain alternative over one period, and comes to a verdict. */
export async function analyse(
  simulated: Simulated,
  onProgress: (share: number) => void = () => {},
): Promise<{ findings: Findings; timeline: Timeline }> {
  const { simulation, policy, stages, hpa, closedLoop, gpusPerReplica, price, currency, predictor, members } =
    simulated;
  const { setup, prescale, oracle } = simulation;
  const { trace, capacityPerReplica, leadMs, warmupMs } = setup;
  const { minReplicas, maxReplicas, timezone, quantile } = resolveSizing(policy);
  const [period, warmup] = [periodOf(trace, warmupMs), formatDuration(warmupMs)];
  const [from, to] = [Math.round(warmupMs / trace.stepMs), trace.values.length];
  const playHpa: PlayHpa = (spec, floors) =>
    simulateCounts(setup, closedLoop ? closedLoop.hpaCounts(spec, floors) : hpaCounts(trace, spec, floors));

  const { today, scores, doubts, isOverruled } = playToday(simulated, from, playHpa);
  const { ours, aim } = period.lack
    ? { ours: await playAt(undefined, simulated, playHpa), aim: { unserved: today.run.score.unserved, words: '' } }
    : await propose(simulated, today.run.score, playHpa);
  const limits = { hpa: hpa.spec, minReplicas, maxReplicas, timezone };
  const terms = { setup, period: { from, to }, seenTo: (from + to) >> 1, ...limits };
  const createPolicy = () => ({ ...policy, stages: stages?.create() });
  const contenders = period.lack ? [] : await compare(simulation, createPolicy, terms, onProgress);
  // The others may miss as much as prescale is allowed to have.
  const service = Math.max(aim.unserved, meets(ours.run.score, aim) ? ours.run.score.unserved : 0);
  const plainFor = (unserved: number): Candidate => bestPlain(contenders, unserved, simulated, playHpa);
  const plain = period.lack ? undefined : strongest(plainFor, ({ run }) => run.score, ours.run.score, service);

  const changesOf = ({ spec }: Candidate) => spec && changesTo({ ...hpa, isOverruled }, spec, capacityPerReplica);
  // A count is billed from the step after it is chosen.
  const hourlyCostOf = (run: Candidate['run'], times?: number) =>
    meanHourlyCost(simulated.tiers, run.desired.subarray(Math.max(0, from - 1), -1), times);
  const options = mapComparison({ today, ours, plain }, (one: Candidate) => {
    const { id, name, settings, spec, flags, run } = one;
    const effect =
      period.lack || one === today ? undefined : closedLoop?.effectOf(run.desired, today.run.desired, terms.period);
    const steps = id === 'fixed' ? stepsToFixed(spec!.minReplicas!) : changesOf(one);
    const { replicas, unserved } = run.score;
    const option: Option = {
      run: runOf({ id, name, settings, replicas, unserved, hourlyCost: hourlyCostOf(run) }, period, simulated),
      steps: one === ours ? stepsToPrescale(steps) : (steps ?? []),
      replay: { flags: simulated.flagsWith({ warmup, ...flags }), run: one === plain ? 'hpa' : id },
      objection: effect?.isWorse ? 'cost less, but would slow more requests' : undefined,
    };
    return { ...option, effect };
  });
  const compared = mapComparison(options, ({ run }) => run);
  const others = otherEntries(contenders, service).map((entry) =>
    runOf(
      { ...entry, hourlyCost: hourlyCostOf(ours.run, entry.replicas / ours.run.score.replicas || 0) },
      period,
      simulated,
    ),
  );
  const accuracy = accuracyOf(simulation, quantile);
  const notes = [...doubts, ...(period.lack ? [] : notesOn(simulated, { aim, options, others, accuracy }))];
  const verdict = judge({
    ...options,
    aim: { obstacle: obstacleIn(simulated), ...aim },
    period,
    timezone,
    currency,
    notes,
  });
  const comparison = mapComparison(compared, ({ id }) => id);
  const floor = playHpa(hpa.spec, prescale.desired).score;

  const findings: Findings = {
    ...{ verdict, period, comparison, runs: [...listed(compared), ...others], trace: summariseTrace(trace) },
    ...{ predictor, stages: stages?.names, members, lead: formatDuration(leadMs), warmup, timezone },
    ...{ capacityPerReplica, capacityEstimate: simulated.capacityEstimate, gpusPerReplica, price, currency },
    headline: simulated.isFloor ? 'floor' : 'prescale',
    ...{ prescale: prescale.score, floor, oracle: oracle.score, ...scores, accuracy, goalUnserved: aim.unserved },
    advice: period.lack ? undefined : adviceOf(compared, aim, period, simulated, options.ours.effect),
    curves: curvesOf(contenders, { goal: aim.unserved, prescale: prescale.score.unserved, floor: floor.unserved }),
    configuration: offered({ verdict, comparison }, () =>
      simulated.configure(ours, period.lack ? [] : changesOf(ours)),
    ),
    assumptions: assumptionsOf(simulated, today.id === 'recorded'),
  };
  const timeline: Timeline = {
    ...{ ...ours.alone, label: simulated.label, trace, timezone, leadMs, scoredFrom: from },
    ...ours.reasons.explain(ours.alone.desired, ours.run.desired),
    ...{ ours: ours.run, today: today.run, plain: plain?.run },
  };
  return { findings, timeline };
}
