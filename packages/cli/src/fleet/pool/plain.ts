import { systemClock } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import { simulateHpa } from '@prescale/core/simulate';
import { PEERS } from '../../compare/peers/index.js';
import { createScorer } from '../../compare/scorer.js';
import { AT_HAND, bestPlain } from '../../findings/plain.js';
import { changesTo, stepsToFixed } from '../../live/hpa-steps.js';
import { plural } from '../../text/format.js';
import type { Said } from '../findings.js';
import type { Member } from './member.js';
import { asItComes, type Autoscaler, playReactive, type Pods, podsOf } from './reactive.js';
import type { PoolScore, World } from './world.js';

/** One way to scale a member without prescale. */
interface Choice {
  readonly counts: Int32Array;
  readonly steps: readonly string[];
}

interface Tried {
  readonly choices: readonly Choice[];
  readonly autoscaler: Autoscaler;
  readonly score: PoolScore;
  /** The most that a member misses, over what it may, and at least 1. */
  readonly excess: number;
}

/** The shares of a member's allowed misses that its pods may take. Late nodes get the rest. */
const FOR_PODS = [1, 0.8, 0.6, 0.4, 0.2, 0.05, 0];
/** Spare nodes as shares of the median need, and minimums as its quantiles. */
const [SPARE, LEVELS] = [
  [0.05, 0.1, 0.2, 0.35],
  [0.3, 0.7, 0.9, 1],
];
const UNNEEDED_MINUTES = [10, 30, 120];

/** The cheapest HPAs or fixed fleets, with their node autoscaler, that leave each member no more than it is `allowed`. */
export async function tunePlain(
  world: World,
  allowed: readonly number[],
): Promise<{ score: PoolScore; autoscaler: Autoscaler; steps: Said[] }> {
  const options = world.members.map((member, i) => choicesFor(member, allowed[i]!, world));
  let best: Tried | undefined;
  async function attempt(choices: readonly Choice[], autoscalersFor: (pods: Pods) => Autoscaler[]): Promise<void> {
    const pods = podsOf(
      world,
      choices.map(({ counts }) => counts),
    );
    for (const autoscaler of autoscalersFor(pods)) {
      const score = playReactive(world, pods, autoscaler);
      const excess = Math.max(1, ...score.members.map(({ unserved }, i) => unserved / allowed[i]!));
      if (!best || (excess - best.excess || score.gpus - best.score.gpus) < 0)
        best = { choices, autoscaler, score, excess };
    }
    await systemClock.pause();
  }

  const sweep = (pods: Pods): Autoscaler[] => autoscalersFor(world, pods);
  for (const k of options[0]!.keys())
    await attempt(
      options.map((choices) => choices[k]!),
      sweep,
    );
  // Members differ in what late nodes cost them, so each then gets its own choice.
  for (const [i, choices] of options.entries()) {
    for (const choice of choices) await attempt(best!.choices.with(i, choice), () => [best!.autoscaler]);
  }
  await attempt(best!.choices, sweep);

  const { choices, autoscaler, score } = best!;
  const own = choices.flatMap(({ steps }, i) => steps.map((step) => [world.members[i]!.name, step] as const));
  return { score, autoscaler, steps: [...own, ...stepsTo(autoscaler, asItComes(world))] };
}

/** Today's counts, and then the cheapest for each of `FOR_PODS`. */
function choicesFor({ setup, hpa, today, draft }: Member, allowed: number, { scoredFrom, steps }: World): Choice[] {
  const { minReplicas, maxReplicas, timezone } = resolveSizing(draft.policy);
  const period = { from: scoredFrom, to: steps };
  const terms = { setup, period, seenTo: steps, hpa: hpa.spec, minReplicas, maxReplicas, timezone };
  const score = createScorer(setup, period);
  const contenders = PEERS.filter(({ id }) => AT_HAND.includes(id)).map((peer) => ({
    ...peer,
    trials: Array.from(peer.attempts(terms), ({ settings, desired }) => ({ ...score(desired), settings })),
  }));
  const tuned = FOR_PODS.map((share) => {
    const { id, spec, run } = bestPlain(contenders, share * allowed, { hpa, simulation: { setup } }, (one) =>
      simulateHpa(setup, one),
    );
    const changes = id === 'fixed' ? stepsToFixed(spec.minReplicas!) : changesTo(hpa, spec, setup.capacityPerReplica);
    return { counts: run.desired, steps: changes };
  });
  return [{ counts: today, steps: [] }, ...tuned];
}

function autoscalersFor({ terms, scoredFrom }: World, { needed }: Pods): Autoscaler[] {
  const sorted = needed.slice(scoredFrom).sort();
  const at = (quantile: number): number => sorted[Math.floor(quantile * (sorted.length - 1))]!;
  const spares = new Set([0, 1, 2, ...SPARE.map((share) => Math.ceil(share * at(0.5)))]);
  const minimums = new Set(
    [0, ...LEVELS.map(at)].map((count) => Math.min(terms.maxNodes, Math.max(terms.minNodes, count))),
  );
  return [...spares].flatMap((spareNodes) =>
    [...minimums].flatMap((minNodes) =>
      UNNEEDED_MINUTES.map((unneededMinutes) => ({ spareNodes, minNodes, unneededMinutes })),
    ),
  );
}

function stepsTo({ spareNodes, minNodes, unneededMinutes }: Autoscaler, today: Autoscaler): string[] {
  return [
    minNodes !== today.minNodes && `Raise the node pool's minimum size from ${today.minNodes} to ${minNodes}.`,
    spareNodes > 0 &&
      `Keep ${plural(spareNodes, 'spare node')}: for each, run a pause pod of low priority that asks for all of a node's GPUs.`,
    unneededMinutes !== today.unneededMinutes &&
      `Keep idle nodes longer: set the Cluster Autoscaler's --scale-down-unneeded-time to ${unneededMinutes}m.`,
  ].filter((step) => step !== false);
}
