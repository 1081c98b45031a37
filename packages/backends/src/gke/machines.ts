import type { Shortfall } from '@prescale/core';
import { hasReadyCondition, isNodeReady } from '../accelerators/readiness.js';
import { inDeletionOrder, type Instance, shortfallOf as creationShortfall } from '../google/instances.js';
import type { Node } from '../kubernetes/objects/types.js';
import type { Group } from './groups.js';

/** Cheapest to lose first. `stuck` could not be created, and `overdue` was created but has not become useful in time. */
export const PHASES = ['stuck', 'overdue', 'cordoned', 'starting', 'ready'] as const;
export type Phase = (typeof PHASES)[number];

/** An instance of the pool, and the node that it is, once it has registered. */
export interface Machine {
  readonly name: string;
  readonly group: Group;
  readonly instance: Instance;
  readonly node?: Node;
  readonly phase: Phase;
}

/** `nodes` is `undefined` while the cluster cannot be read. */
export type MachineWatch = (
  groups: readonly Group[],
  nodes: ReadonlyMap<string, Node> | undefined,
  now: number,
) => Machine[];

/** Joins instances with nodes, and times those that are not ready. */
export function watchMachines(startTimeoutMs: number): MachineWatch {
  let waitingSince: Map<string, number> | undefined;

  return (groups, nodes, now) => {
    const before = waitingSince;
    const waiting = (waitingSince = new Map<string, number>());

    function phaseOf(instance: Instance, { fleet }: Group, node: Node | undefined): Phase {
      if (fleet.stuck.includes(instance) && !isUp({ node })) return 'stuck';
      if (nodes ? node && isNodeReady(node) : fleet.ready.includes(instance)) {
        return node?.spec?.unschedulable ? 'cordoned' : 'ready';
      }
      // After a restart only the node can say how long it has been so.
      const since = before ? (before.get(instance.name) ?? now) : Math.min(now, lastChangeOf(node) || now);
      waiting.set(instance.name, since);
      return now - since < startTimeoutMs ? 'starting' : 'overdue';
    }

    return groups.flatMap((group) =>
      inDeletionOrder(group.fleet).map((instance) => {
        const node = nodes?.get(instance.name);
        return { name: instance.name, group, instance, node, phase: phaseOf(instance, group, node) };
      }),
    );
  };
}

/** Whether its node is Ready, with or without devices that prescale can see. */
export const isUp = ({ node }: Pick<Machine, 'node'>): boolean => node !== undefined && hasReadyCondition(node);

export const isMissing = ({ phase }: Machine): boolean => phase === 'stuck' || phase === 'overdue';

/** The machines that were ordered and are not coming. */
export function shortfallOf(machines: readonly Machine[]): Shortfall | undefined {
  const missing = machines.filter(isMissing);
  const [first] = missing;
  if (!first) return undefined;
  const stuck = missing.filter(({ phase }) => phase === 'stuck').map(({ instance }) => instance);
  const cause = creationShortfall({ stuck }) ?? {
    reason: 'unschedulable',
    message: `${first.name} ${troubleOf(first)}`,
  };
  return { ...cause, count: missing.length };
}

function troubleOf({ node }: Machine): string {
  if (!node) return 'has not become a node in time, or the kubeconfig is for another cluster';
  if (!hasReadyCondition(node)) return 'has not become Ready in time';
  return 'is Ready, but offers no accelerator. It is kept. Check its driver and device plugin';
}

const readinessOf = (node: Node | undefined) => node?.status?.conditions?.find(({ type }) => type === 'Ready');

const lastChangeOf = (node: Node | undefined) => Date.parse(readinessOf(node)?.lastTransitionTime ?? '');
