import { resolveSizing } from '@prescale/core/internal';
import type { Draft } from '../../backtest/configuration.js';
import type { PoolConfig } from '../../config/schema.js';
import { meets } from '../../findings/choose.js';
import { goalInWords } from '../../text/costs.js';
import { changesTo, highestTarget, stepsToPrescale } from '../../live/hpa-steps.js';
import type { Said } from '../findings.js';
import { playLive, type Setting } from './live.js';
import type { Member } from './member.js';
import type { PoolScore, World } from './world.js';

/** As for one workload: today's service is no goal if any scaler beats it, or if a single step would decide it. */
const [POOREST_GOAL, FINEST_GOAL] = [0.05, 0.0001];
const STRICTER = 0.85;

/** The most of a member's demand that may go unserved, given how much does today. */
export const aimOf = ({ draft }: Member, today: number): number =>
  draft.settings.wish.goal ?? Math.min(POOREST_GOAL, Math.max(FINEST_GOAL, today));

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
  const rounded = (share: number): number => Math.max(FINEST_GOAL, Number(share.toPrecision(2)));
  async function play(goals: readonly number[]) {
    const settings = members.map((member, i) => settingOf(member, goals[i]!));
    return { goals, settings, ...(await playLive(world, pool, settings, onProgress)) };
  }
  const first = await play(members.map(({ draft }, i) => draft.settings.wish.goal ?? rounded(aims[i]!)));
  // Late nodes miss on top of what the pods' own margins do, so an aim may take a stricter goal.
  const stricter = first.score.members.map((point, i) =>
    meets(point, { unserved: aims[i]!, words: '' })
      ? first.goals[i]!
      : rounded((STRICTER * first.goals[i]! * aims[i]!) / point.unserved),
  );
  const { goals, settings, score, peaks } = stricter.some((goal, i) => goal < first.goals[i]!)
    ? await play(stricter)
    : first;

  const drafts = members.map(({ draft, hpa, setup }, i) => {
    const { policy, net } = settings[i]!;
    return { ...draft, policy, peak: peaks[i]!, changes: net ? changesTo(hpa, net, setup.capacityPerReplica) : [] };
  });
  const [trial] = stepsToPrescale([]);
  const own = members.flatMap(({ name }, i) =>
    stepsToPrescale(settings[i]!.net && drafts[i]!.changes)
      .slice(1)
      .map((step) => [name, step] as const),
  );
  const nodes = pool.backend.placeholders
    ? 'Set the mode of the pool to active too.'
    : 'Set the mode of the pool to active too, and turn off its node autoscaler, or the two will fight.';
  const notes = members.flatMap(
    (
      {
        name,
        draft: {
          settings: { wish },
        },
      },
      i,
    ) =>
      goals[i]! < (wish.goal ?? 0)
        ? [
            `To meet its goal of ${goalInWords(wish.goal!)} on shared nodes, ${name} is given one of ${goalInWords(goals[i]!)}.`,
          ]
        : [],
  );
  return { score, drafts, steps: [trial!, ...own, nodes], notes };
}

function settingOf({ draft: { policy: given, settings }, hpa, setup }: Member, goal: number): Setting {
  // A goal that the user did not give does the work of the settings that they did.
  const unfixed = settings.wish.goal === undefined && {
    targetUtilization: undefined,
    quantile: undefined,
    releaseQuantile: undefined,
  };
  const policy = { ...given, ...unfixed, goal: goalInWords(goal) };
  if (settings.alone) return { policy };
  // The floor now brings the headroom, so the HPA is only a safety net.
  const averageValue = Math.max(
    hpa.spec.averageValue,
    highestTarget(hpa, setup.capacityPerReplica) * setup.capacityPerReplica,
  );
  const minReplicas = Math.min(hpa.spec.minReplicas ?? 1, Math.max(1, resolveSizing(policy).minReplicas));
  return { policy, net: { ...hpa.spec, averageValue, minReplicas } };
}
