import type { SizingOptions } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import { type FleetRun, type HpaSpec, simulateCounts } from '@prescale/core/simulate';
import type { Point } from '../compare/curve.js';
import type { ScalerSettings } from '../compare/scaler.js';
import { figure } from '../text/format.js';
import { type Aim, meets } from './choose.js';
import { HOURS_A_MONTH } from './runs.js';
import { goalInWords } from '../text/costs.js';
import type { FlagsWith, Played, Simulated } from './simulated.js';
import { highestTarget } from '../live/hpa-steps.js';

/** prescale as it is proposed, and as it was played. */
export interface Ours extends Played {
  readonly policy: SizingOptions;
  readonly settings?: ScalerSettings;
  /** With which the backtest's own run is this one. */
  readonly flags: Parameters<FlagsWith>[0];
  /** The HPA above it, if that is changed. */
  readonly net?: HpaSpec;
  readonly run: FleetRun;
}

interface Proposal {
  readonly ours: Ours;
  readonly aim: Aim;
}

type PlayAt = (goal: number) => Promise<Ours>;
type PlayHpa = (spec: HpaSpec, floors: Int32Array) => FleetRun;

/** By default the goal is today's service, but not one that any scaler beats, or that a single step would decide. */
const [POOREST_GOAL, FINEST_GOAL] = [0.05, 0.0001];
const [MOST_TRIES, STRICTER] = [2, 0.85];
/** Those to try under an allowance. */
const GOALS = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2];

/** With the settings that were given, under the HPA as it is. */
export function asGiven({ simulation: { prescale }, reasons, policy, isFloor }: Simulated, floor: FleetRun): Ours {
  return { policy, flags: {}, alone: prescale, reasons, run: isFloor ? floor : prescale };
}

/** Plays prescale for the user's wish. */
export async function propose(simulated: Simulated, today: Point, playHpa: PlayHpa): Promise<Proposal> {
  const { goal, gpuHoursPerMonth } = simulated.wish;
  const play = (share: number): Promise<Ours> => playAt(share, simulated, playHpa);
  if (gpuHoursPerMonth !== undefined) return withinAllowance(gpuHoursPerMonth, simulated, play);
  if (goal === undefined) return atServiceOf(today, play);
  return { ours: await play(goal), aim: { unserved: goal, words: `your goal of ${goalInWords(goal)}` } };
}

async function atServiceOf(today: Point, play: PlayAt): Promise<Proposal> {
  const unserved = Math.min(POOREST_GOAL, Math.max(FINEST_GOAL, today.unserved));
  const words =
    unserved === today.unserved ? "today's level of service" : `a goal of ${goalInWords(unserved)} unserved`;
  const rounded = (share: number): number => Math.max(FINEST_GOAL, Number(share.toPrecision(2)));
  let goal = rounded(unserved);
  let ours = await play(goal);
  // A goal does not chase every spike, so that service may take a stricter one.
  for (
    let tries = 1;
    tries < MOST_TRIES && !meets(ours.run.score, { unserved, words }) && goal > FINEST_GOAL;
    tries++
  ) {
    goal = rounded((STRICTER * goal * unserved) / ours.run.score.unserved);
    ours = await play(goal);
  }
  return { ours, aim: { unserved, words } };
}

/** The user's goal if the allowance pays for it, or else the strictest that it does. */
async function withinAllowance(gpuHours: number, { wish, gpusPerReplica }: Simulated, play: PlayAt): Promise<Proposal> {
  const replicas = gpuHours / HOURS_A_MONTH / gpusPerReplica;
  const allowance = `your allowance of ${figure(gpuHours)} GPU-hours a month`;
  let ours = wish.goal === undefined ? undefined : await play(wish.goal);
  if (ours && ours.run.score.replicas <= replicas)
    return {
      ours,
      aim: { unserved: wish.goal!, replicas, words: `your goal of ${goalInWords(wish.goal!)} within ${allowance}` },
    };

  const goals = GOALS.filter((goal) => goal > (wish.goal ?? 0));
  for (let [tooDear, affordable] = [-1, goals.length]; affordable - tooDear > 1;) {
    const middle = (tooDear + affordable) >> 1;
    const tried = await play(goals[middle]!);
    const isWithin = tried.run.score.replicas <= replicas;
    if (isWithin || affordable === goals.length) ours = tried;
    [tooDear, affordable] = isWithin ? [tooDear, middle] : [middle, affordable];
  }
  const { score } = ours!.run;
  const words = score.replicas <= replicas ? `${allowance} with the best service that was found` : allowance;
  return { ours: ours!, aim: { unserved: Math.max(FINEST_GOAL, score.unserved), replicas, words } };
}

async function playAt(goal: number, simulated: Simulated, playHpa: PlayHpa): Promise<Ours> {
  const { simulation, reasons, wish, hpa, isFloor } = simulated;
  const { setup } = simulation;
  // A goal that the user did not give does the work of the settings that they did.
  const unfixed = wish.goal === undefined && {
    targetUtilization: undefined,
    quantile: undefined,
    releaseQuantile: undefined,
  };
  const policy = goal === wish.goal ? simulated.policy : { ...simulated.policy, ...unfixed, goal: goalInWords(goal) };
  const played = goal === wish.goal ? { alone: simulation.prescale, reasons } : await simulated.play(policy);
  const { desired } = played.alone;
  const { minReplicas: least } = resolveSizing(policy);
  const [settings, flags] = [
    { goal: policy.goal!, minReplicas: least },
    { ...unfixed, goal: policy.goal },
  ];
  if (!isFloor) return { ...played, policy, settings, flags, run: simulateCounts(setup, desired) };

  // The floor now brings the headroom, so the HPA is only a safety net.
  const { capacityPerReplica } = setup;
  const target = Math.max(
    highestTarget(hpa, capacityPerReplica),
    Number((hpa.spec.averageValue / capacityPerReplica).toPrecision(6)),
  );
  const minReplicas = Math.min(hpa.spec.minReplicas ?? 1, Math.max(1, least));
  const net = { ...hpa.spec, averageValue: target * capacityPerReplica, minReplicas };
  return {
    ...{ ...played, policy, net, run: playHpa(net, desired) },
    settings: { ...settings, hpaTargetUtilization: target },
    flags: { ...flags, hpaTargetUtilization: `${target}`, hpaMin: `${minReplicas}` },
  };
}
