import type { SizingOptions } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import { simulateCounts } from '@prescale/core/simulate';
import type { Point } from '../compare/curve.js';
import { OURS } from '../compare/ours.js';
import { asSafetyNet } from '../live/hpa-steps.js';
import { goalInWords } from '../text/costs.js';
import { percent } from '../text/format.js';
import { type Aim, meets } from './choose.js';
import { HOURS_A_MONTH } from './runs.js';
import type { Candidate, Played, PlayHpa, Simulated } from './simulated.js';

type Ours = Candidate & Played & { readonly policy: SizingOptions };

/** By default the goal is today's service, but not one that any scaler beats, or that a single step would decide. */
const [POOREST_GOAL, FINEST_GOAL] = [0.05, 0.0001];
const STRICTER = 0.85;
/** Those to try under an allowance. */
const GOALS = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2];
/** A goal that the user did not give does the work of the settings that they did. */
export const UNFIXED = { targetUtilization: undefined, quantile: undefined, releaseQuantile: undefined };

export const serviceLike = (today: number): number => Math.min(POOREST_GOAL, Math.max(FINEST_GOAL, today));
export const goalFor = (service: number): number => Math.max(FINEST_GOAL, Number(service.toPrecision(2)));

/** A goal does not chase every spike, so a service may take a stricter one than that which was played. */
export const nextGoal = (goal: number, played: Point, unserved: number): number =>
  meets(played, { unserved }) ? goal : Math.min(goal, goalFor((STRICTER * goal * unserved) / played.unserved));

/** Plays prescale at the user's goal, or at today's service, or at the strictest goal that an allowance pays for. */
export async function propose(simulated: Simulated, today: Point, playHpa: PlayHpa): Promise<{ ours: Ours; aim: Aim }> {
  const { goal: given, allowance } = simulated.wish;
  const play = (goal: number): Promise<Ours> => playAt(goal, simulated, playHpa);
  if (given === undefined && !allowance) {
    const unserved = serviceLike(today.unserved);
    const words = unserved === today.unserved ? "today's level of service" : `a goal of ${goalInWords(unserved)}`;
    const first = await play(goalFor(unserved));
    const next = nextGoal(goalFor(unserved), first.run.score, unserved);
    return { ours: next < goalFor(unserved) ? await play(next) : first, aim: { unserved, words } };
  }

  const replicas = allowance && allowance.gpuHours / HOURS_A_MONTH / simulated.gpusPerReplica;
  const isWithin = ({ run }: Ours): boolean => run.score.replicas <= (replicas ?? Infinity);
  let ours = given === undefined ? undefined : await play(given);
  if (ours && isWithin(ours))
    return { ours, aim: { unserved: given!, replicas, words: `your goal of ${goalInWords(given!)}` } };
  for (let goals = GOALS.filter((goal) => goal > (given ?? 0)); goals.length > 0;) {
    const middle = goals.length >> 1;
    const tried = await play(goals[middle]!);
    if (!ours || isWithin(tried) || !isWithin(ours)) ours = tried;
    goals = isWithin(tried) ? goals.slice(0, middle) : goals.slice(middle + 1);
  }
  const { score } = ours!.run;
  const obstacle = `: even with a goal of ${ours!.policy.goal}, prescale is ${percent(score.replicas / replicas! - 1)} over it`;
  const words = `your allowance of ${allowance!.words} a month${isWithin(ours!) ? ' with the best service found' : ''}`;

  return {
    ours: ours!,
    aim: { unserved: Math.max(FINEST_GOAL, score.unserved), replicas, words, ...(!isWithin(ours!) && { obstacle }) },
  };
}

/** With no `goal`, it is the run with the settings that were given, under the HPA as it is. */
export async function playAt(goal: number | undefined, simulated: Simulated, playHpa: PlayHpa): Promise<Ours> {
  const { simulation, reasons, wish, hpa, isFloor } = simulated;
  const isGiven = goal === undefined || goal === wish.goal;
  const changes = isGiven ? {} : { ...(wish.goal === undefined && UNFIXED), goal: goalInWords(goal) };
  const policy = { ...simulated.policy, ...changes };
  const played = isGiven ? { alone: simulation.prescale, reasons } : await simulated.play(policy);
  const { minReplicas } = resolveSizing(policy);
  const id = isFloor ? 'floor' : 'prescale';
  const ours = {
    ...played,
    id,
    name: OURS[id].name,
    policy,
    settings: { goal: policy.goal!, minReplicas },
    flags: changes,
  };
  if (!isFloor) return { ...ours, run: simulateCounts(simulation.setup, played.alone.desired) };
  if (goal === undefined)
    return { ...ours, settings: undefined, spec: hpa.spec, run: playHpa(hpa.spec, played.alone.desired) };

  const { spec, target } = asSafetyNet(hpa, simulation.setup.capacityPerReplica, minReplicas);
  const flags = { ...changes, hpaTargetUtilization: `${target}`, hpaMin: `${spec.minReplicas}` };
  return {
    ...ours,
    spec,
    flags,
    settings: { ...ours.settings, hpaTargetUtilization: target },
    run: playHpa(spec, played.alone.desired),
  };
}
