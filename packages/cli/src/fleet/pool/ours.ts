import { resolveSizing } from '@prescale/core/internal';
import type { Draft } from '../../backtest/configuration.js';
import type { PoolConfig } from '../../config/schema.js';
import { goalFor, nextGoal, serviceLike, UNFIXED } from '../../findings/ours.js';
import { goalInWords } from '../../text/costs.js';
import { asSafetyNet, changesTo, stepsToPrescale } from '../../live/hpa-steps.js';
import type { Said } from '../findings.js';
import { playLive, type Setting } from './live.js';
import type { Member } from './member.js';
import type { PoolScore, World } from './world.js';

/** The most of a member's demand that may go unserved, given how much does today. */
export const aimOf = ({ draft }: Member, today: number): number => draft.settings.wish.goal ?? serviceLike(today);

interface Ours {
  readonly score: PoolScore;
  readonly drafts: Draft[];
  readonly steps: Said[];
  readonly notes: string[];
}

/** Plays prescale on a pool, for each member's aim. */
export async function proposeFor(
  world: World,
  pool: PoolConfig,
  aims: readonly number[],
  onProgress: (share: number) => void,
): Promise<Ours> {
  const { members } = world;
  async function play(goals: readonly number[]) {
    const settings = members.map((member, i) => settingOf(member, goals[i]!));
    return { goals, settings, ...(await playLive(world, pool, settings, onProgress)) };
  }
  const first = await play(members.map(({ draft }, i) => draft.settings.wish.goal ?? goalFor(aims[i]!)));
  // Late nodes miss on top of what the pods' own margins do, so an aim may take a stricter goal.
  const stricter = first.score.members.map((point, i) => nextGoal(first.goals[i]!, point, aims[i]!));
  const { goals, settings, score, peaks } = stricter.some((goal, i) => goal < first.goals[i]!)
    ? await play(stricter)
    : first;

  const drafts = members.map(({ draft, hpa, setup }, i) => {
    const { policy, net } = settings[i]!;
    return { ...draft, policy, peak: peaks[i]!, changes: net ? changesTo(hpa, net, setup.capacityPerReplica) : [] };
  });
  const [trial] = stepsToPrescale(undefined);
  const own = members.flatMap(({ name }, i) =>
    stepsToPrescale(settings[i]!.net && drafts[i]!.changes)
      .slice(1)
      .map((step) => [name, step] as const),
  );
  const nodes = ['placeholders', 'capacityBuffer', 'karpenter'].some((type) => type in pool.backend)
    ? 'Set the mode of the pool to active too.'
    : 'Set the mode of the pool to active too, and turn off its node autoscaler, or the two will fight.';
  const notes = members.flatMap(({ name, draft }, i) => {
    const { goal = 0 } = draft.settings.wish;
    if (goals[i]! >= goal) return [];
    return `To meet its goal of ${goalInWords(goal)} on shared nodes, ${name} is given one of ${goalInWords(goals[i]!)}.`;
  });
  return { score, drafts, steps: [trial!, ...own, nodes], notes };
}

function settingOf({ draft: { policy: given, settings }, hpa, setup }: Member, goal: number): Setting {
  const policy = { ...given, ...(settings.wish.goal === undefined && UNFIXED), goal: goalInWords(goal) };
  if (settings.alone) return { policy };
  return { policy, net: asSafetyNet(hpa, setup.capacityPerReplica, resolveSizing(policy).minReplicas).spec };
}
