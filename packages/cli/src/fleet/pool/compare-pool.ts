import type { Tiers } from '@prescale/core';
import type { PoolConfig } from '../../config/schema.js';
import { choose, meets } from '../../findings/choose.js';
import { type Comparison, mapComparison, type Run } from '../../findings/runs.js';
import { tiersInWords } from '../../findings/tier-costs.js';
import { sum, weigh } from '../add-up.js';
import type { Billed, Part } from '../findings.js';
import { assumptionsOf, notesOn } from './assumptions.js';
import { type Member, onOneGrid } from './member.js';
import { aimOf, proposeFor } from './ours.js';
import { tunePlain } from './plain.js';
import { asItComes, playReactive, podsOf } from './reactive.js';
import { termsOf } from './terms.js';
import { createWorld, type PoolScore } from './world.js';

const HINDSIGHT = 'These settings were picked in hindsight, on this very period, so expect them to do a little worse.';

/** Plays what runs today, prescale and the best plain alternative on a pool's nodes, and says which to have. */
export async function comparePool(
  pool: PoolConfig,
  tiers: Tiers | undefined,
  given: readonly Member[],
  absent: readonly string[],
  onProgress: (share: number) => void,
): Promise<Part> {
  const members = onOneGrid(given);
  const { terms, notes: guesses } = termsOf(pool, Math.max(...members.map(({ gpus }) => gpus)));
  const world = createWorld(members, { ...terms, tiers });

  const today = playReactive(
    world,
    podsOf(
      world,
      members.map((member) => member.today),
    ),
    asItComes(world),
  );
  const aims = members.map((member, i) => aimOf(member, today.members[i]!.unserved));
  const ours = await proposeFor(world, pool, aims, onProgress);
  // The others may miss as much as prescale is allowed to have.
  const allowed = ours.score.members.map((point, i) =>
    Math.max(aims[i]!, meets(point, { unserved: aims[i]! }) ? point.unserved : 0),
  );
  const plain = await tunePlain(world, allowed);

  const billed = (
    { gpus, hourlyCost, members: points }: PoolScore,
    entry: Pick<Billed, 'id' | 'name' | 'settings'>,
  ): Billed => ({
    ...{ ...entry, gpus, hourlyCost, replicas: sum(points.map(({ replicas }) => replicas)) },
    unserved: weigh(members, (_, i) => points[i]!.unserved),
  });
  const scores = { today, ours: ours.score, plain: plain.score };
  const runs = {
    today: billed(today, { id: 'hpa', name: 'Your HPAs and node autoscaler' }),
    ours: billed(ours.score, { id: 'prescale', name: 'prescale' }),
    plain: billed(plain.score, { id: 'tuned-hpa', name: 'The same, retuned', settings: { ...plain.autoscaler } }),
  };

  // A run is judged by the member that fares worst against its own aim, so that none is given up for the total.
  const aim = { unserved: weigh(members, (_, i) => aims[i]!) || Math.min(...aims), words: '' };
  const judged = mapComparison(scores, ({ gpus, hourlyCost: cost, members: points }): Run => {
    const worst = Math.max(...points.map(({ unserved }, i) => unserved / aims[i]!));
    return { id: '', name: '', replicas: gpus, gpuHours: gpus, cost, unserved: worst * aim.unserved };
  }) as Required<Comparison>;
  const { kind, run } = choose(judged, aim);
  const proposed = run === judged.ours ? 'ours' : run === judged.plain ? 'plain' : 'today';

  const workloads = members.map(({ name, neededGpus }, i) => ({
    ...{ name, neededGpus, goal: aims[i]! },
    ...{ today: today.members[i]!.unserved, proposal: scores[proposed].members[i]!.unserved },
  }));
  return {
    ...{ name: pool.name, isPool: true, kind, runs, proposed, workloads },
    isTypical: members.every(({ isTypical }) => isTypical),
    steps: { today: [], ours: ours.steps, plain: plain.steps }[proposed],
    notes: [...guesses, ...notesOn(world, absent), ...{ today: [], ours: ours.notes, plain: [HINDSIGHT] }[proposed]],
    assumptions: [...assumptionsOf(world, pool), ...tiersInWords(tiers)],
    drafts: proposed === 'ours' ? ours.drafts : [],
  };
}
