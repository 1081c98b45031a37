import type { Backend } from '../contracts/backend.js';
import type { Ownership } from '../contracts/ownership.js';
import { createLinkedAutoscaler, resolvePolicy } from '../create-autoscaler.js';
import type { Loop, TakeTurn } from '../loop/create-loop.js';
import type { LoopSettings } from '../loop/loop-options.js';
import type { Remembered } from '../loop/loop-state.js';
import { optionError, withinOption } from '../options/check-options.js';
import { sizingOf, type SizingOptions } from '../options/sizing-options.js';
import { statedLead } from '../stages/learn-lead.js';
import { createBudget } from './budget/create-budget.js';
import type { Entry, GroupOptions } from './grouping.js';
import type { WorkloadOptions } from './options.js';
import { createPool } from './pool/create-pool.js';
import { reachFor } from './pool/reach.js';
import { watchReplicaShape } from './pool/replica-shape.js';
import { createTenant } from './pool/tenant.js';
import { staggered } from './stagger.js';

/** One of a controller's loops. The controller runs it, so leave its `run` alone. */
export interface ControllerLoop extends Loop {
  /** The name of its workload or pool. */
  readonly name: string;
  /** Whether it counts replicas or nodes. */
  readonly kind: 'workload' | 'pool';
  /** The name of the group that it shares an owner with. */
  readonly group: string;
  /** For a workload: the name of its pool, if it has one. */
  readonly pool?: string;
  /** For a workload: its sizing options. */
  readonly sizing?: SizingOptions;
  /** What it scales. */
  readonly backend: Backend;
}

/** Loops that one copy runs together. */
export interface Group {
  options: GroupOptions;
  /** The workloads, and then the pools. */
  readonly loops: readonly ControllerLoop[];
  /** Whether every copy runs it. */
  readonly perCopy: boolean;
}

/** What one controller lends to all of its loops. */
export interface ControllerServices extends Pick<LoopSettings, 'clock' | 'store'> {
  /** Absent if there is no other copy. */
  owns: Ownership['owns'] | undefined;
  takeTurn: TakeTurn;
  leftTo: (loop: string) => Remembered | undefined;
}

/** A thousand snapshots a minute would cost more than the decisions, and a source's history fills in the rest. */
const SAVE_EVERY = '10m';

export function createGroup(options: GroupOptions, services: ControllerServices): Group {
  const { clock, store, owns, takeTurn, leftTo } = services;
  const { name: group } = options;
  const perCopy = group.startsWith('workload/') && options.workloads[0]![1].backend.perCopy === true;
  const settingsOf = (loop: string) => ({
    clock,
    store,
    saveEvery: SAVE_EVERY,
    owns: owns && !perCopy ? () => owns(group, loop) : undefined,
  });
  const pools = makeEach('pools', options.pools, (pool) => ({
    ...createPool(pool, settingsOf(`pool/${pool.name}`), { inherit: () => leftTo(`pool/${pool.name}`) }),
    backend: pool.backend,
  }));
  const budgets = makeEach('budgets', options.budgets, createBudget);

  function createWorkload({ pool, budget, priority, ...own }: WorkloadOptions, place: number): ControllerLoop {
    const { name, backend, demand, demands, gpusPerReplica, saveEvery = SAVE_EVERY } = own;
    const sizing = { ...sizingOf(own), lead: statedLead(own.lead) };
    const sizingAt = resolvePolicy(own);
    const home = pool === undefined ? undefined : pools.get(pool)!;
    if (home && !backend.replicaShape) {
      throw optionError(['pool'], 'needs a backend of pods, which can say what a replica asks of a node');
    }
    // The pods of the other tiers would count twice, and nodes would come early where no pod follows.
    if (home && backend.tiers) {
      const remedy = "Give the tiers to the pool's backend, and let one Deployment run on the nodes of all";
      throw optionError(['pool'], `cannot tell which of a workload's tiers run on its nodes. ${remedy}`);
    }
    const lastStages = [
      ...(home ? [watchReplicaShape(backend)] : []),
      ...(budget === undefined
        ? []
        : [budgets.get(budget)!.join({ priority, gpusPerReplica, backend, demand, demands }, sizingAt)]),
    ];
    const inherit = () => leftTo(`workload/${name}`);
    const links = { reach: home && reachFor(home.timing, sizingAt), lastStages, takeTurn, inherit };
    const predictor = staggered(own.predictor, place);
    const loop = createLinkedAutoscaler(
      { ...own, ...settingsOf(`workload/${name}`), saveEvery, predictor },
      sizingAt,
      links,
    );
    home?.tenants.push(createTenant(name, loop, sizingAt));
    return Object.assign(loop, { name, kind: 'workload', group, pool, sizing, backend } as const);
  }

  const loops = [...makeEach('workloads', options.workloads, createWorkload).values()];
  for (const [name, { backend, loop }] of pools) {
    loops.push(Object.assign(loop, { name, kind: 'pool', group, backend } as const));
  }
  return { options, loops, perCopy };
}

function makeEach<Options extends { name: string }, Made>(
  list: string,
  entries: readonly Entry<Options>[],
  make: (options: Options, place: number) => Made,
): Map<string, Made> {
  return new Map(entries.map(([i, options]) => [options.name, withinOption([list, i], () => make(options, i))]));
}
