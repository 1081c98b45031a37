import { type AutoscalerOptions, createAutoscaler } from '../create-autoscaler.js';
import { DEFAULT_INTERVAL_MS } from '../frame/frame.js';
import type { Loop } from '../loop/create-loop.js';
import type { LoopSettings } from '../loop/loop-options.js';
import { checkOptions, optionError, withinOption } from '../options/check-options.js';
import { leadOnGrid, resolveSizing, sizingOf } from '../options/sizing-options.js';
import { formatDuration, parseDuration } from '../time/duration.js';
import { createPool } from './create-pool.js';
import { checkPoolOptions, type PoolOptions } from './pool-options.js';
import { watchReplicaShape } from './replica-shape.js';
import { createTenant, slackMs, type Tenant } from './tenant.js';

/** The options of `createAutoscaler`, for one workload among others. */
export interface WorkloadOptions extends Omit<AutoscalerOptions, 'clock' | 'store'> {
  name: string;
  /** The name of the pool whose nodes its replicas run on. */
  pool?: string;
}

/** One of a controller's loops. */
export interface Member {
  readonly name: string;
  readonly kind: 'workload' | 'pool';
  /** For a workload: the name of its pool, if it has one. */
  readonly pool?: string;
  readonly loop: Loop;
}

type Shared = Pick<LoopSettings, 'clock' | 'store'>;

/** The workloads' loops, and then the pools'. */
export function createMembers(
  workloads: readonly WorkloadOptions[],
  pools: readonly PoolOptions[],
  shared: Shared,
): Member[] {
  pools.forEach((pool, i) => withinOption(['pools', i], () => checkPoolOptions(pool)));
  const tenants = new Map(pools.map(({ name }) => [name, [] as Tenant[]]));

  function createWorkload({ pool: poolName, ...options }: WorkloadOptions): Member {
    const { name, backend, stages = [] } = options;
    if (poolName === undefined) return { name, kind: 'workload', loop: createAutoscaler({ ...options, ...shared }) };
    const pool = pools.find((one) => one.name === poolName);
    if (!pool) throw optionError(['pool'], `must name one of the pools${listed(pools)}`);
    checkOptions(createAutoscaler.schema, options);
    if (!backend.replicaShape) {
      throw optionError(['pool'], 'needs a backend of pods, which can say what a replica asks of a node');
    }
    const reach = formatDuration(reachFor(options, pool));
    const loop = createAutoscaler({ ...options, ...shared, reach, stages: [...stages, watchReplicaShape(backend)] });
    tenants.get(poolName)!.push(createTenant(name, loop, resolveSizing(sizingOf(options))));
    return { name, kind: 'workload', pool: poolName, loop };
  }

  const members = workloads.map((options, i) => withinOption(['workloads', i], () => createWorkload(options)));
  for (const [i, options] of pools.entries()) {
    const { name } = options;
    const loop = withinOption(['pools', i], () => createPool({ ...options, ...shared }, tenants.get(name)!));
    members.push({ name, kind: 'pool', loop });
  }
  return members;
}

const listed = (pools: readonly PoolOptions[]): string =>
  pools.length > 0 ? `: ${pools.map(({ name }) => name).join(', ')}` : ', and there are none';

/** A node has to be ready by the time that its pod is ordered, so the plan looks ahead by both leads. */
function reachFor(workload: WorkloadOptions, pool: PoolOptions): number {
  const intervalOf = ({ interval }: LoopSettings): number => (interval ? parseDuration(interval) : DEFAULT_INTERVAL_MS);
  const leadOf = (one: WorkloadOptions | PoolOptions): number =>
    leadOnGrid(resolveSizing({ lead: one.lead }), intervalOf(one));
  const neededMs = leadOf(workload) + leadOf(pool) + slackMs(intervalOf(workload), intervalOf(pool));
  return Math.max(neededMs, workload.reach ? parseDuration(workload.reach) : 0);
}
