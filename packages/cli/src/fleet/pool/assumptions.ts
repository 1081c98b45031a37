import { formatDuration } from '@prescale/core';
import type { PoolConfig } from '../../config/schema.js';
import { percent, plural, significant } from '../../text/format.js';
import type { Member } from './member.js';
import { podsOf } from './nodes.js';
import { asItComes } from './reactive.js';
import type { World } from './world.js';

/** What the figures of a pool rest on, and a reader might not expect. `absent` are its workloads that were left out. */
export function notesOn({ members }: World, absent: readonly string[]): string[] {
  const own = ({ name, hpa, setup, draft }: Member): string[] => {
    const target = percent(hpa.spec.averageValue / setup.capacityPerReplica);
    if (draft.settings.objective) {
      const capacity = `${significant(setup.capacityPerReplica)} requests a second for each replica`;
      return [
        `Latency is not played in a pool, so ${name} is played at the capacity that its own backtest found, ${capacity}. Only demand above that counts as unserved, and its HPA's target is taken for ${target} of it.`,
      ];
    }
    return hpa.isAssumed
      ? [`The target of the HPA of ${name} was not read, so it is assumed to be ${target} of a replica's capacity.`]
      : [];
  };
  return [...members.flatMap(own), ...(absent.length > 0 ? [`It is played without ${absent.join(', ')}.`] : [])];
}

export function assumptionsOf(world: World, pool: PoolConfig): string[] {
  const { members, terms, stepMs } = world;
  const spread = (gpus: number) => (gpus > terms.gpus ? ` on ${podsOf(gpus, terms.gpus)} nodes` : '');
  const replicas = members.map(
    ({ name, setup, gpus }) =>
      `A replica of ${name} serves ${Number(setup.capacityPerReplica.toPrecision(4))} at 100%, has ${plural(gpus, 'GPU')}${spread(gpus)}, and serves ${formatDuration(setup.leadMs)} after it has a node.`,
  );
  return [
    `A node has ${plural(terms.gpus, 'GPU')}, is billed whole from its order, and takes pods ${formatDuration(terms.leadMs)} later. Nodes are never out of stock, and hold no other pods.`,
    ...replicas,
    'Pods are packed by their GPUs alone, and move at no cost so that a node can go. Demand above the ready capacity is dropped.',
    `Today the HPAs run under a node autoscaler with no spare nodes. It orders a node as soon as a pod waits, and removes one that has been unneeded for ${asItComes(world).unneededMinutes} minutes.`,
    `Every loop of the pool decides each ${formatDuration(stepMs)}${pool.stages?.length ? ", and the pool's own stages are not played" : ''}.`,
    'The plain alternative has its HPAs, spare nodes, minimum and wait picked in hindsight, which flatters it. prescale is given only goals.',
  ];
}
