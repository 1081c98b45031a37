import type { Backend, Capacity, Notice, ReplicaShape } from '@prescale/core';
import type { PoolOptions, WorkloadOptions } from '@prescale/core/controller';
import { usableCapacity } from '@prescale/core/internal';
import type { Prober } from './probe.js';

/** A configured maximum, with the name of its option. */
interface Maximum {
  readonly option: string;
  readonly count: number;
}

const warning = (code: string, message: string): Notice => ({ level: 'warning', code, message });

/** Reads a backend, and has it say what its writes would run into. */
export async function tryBackend(backend: Backend, most: Maximum, prober: Prober): Promise<string | undefined> {
  const [capacity, notices = []] = await Promise.all([
    prober.attempt(async (context) => usableCapacity(await backend.observe(context))),
    prober.attempt((context) => backend.check?.(context)),
  ]);
  prober.note(...notices);
  if (!capacity) return undefined;
  prober.note(...obstacles(capacity, most));
  const { requested, ready, min = 0, max } = capacity;
  return `${requested} requested, ${ready} ready${max === undefined ? '' : `, takes ${min} to ${max}`}`;
}

function* obstacles({ min = 0, max = Infinity, step = 1, mode, shortfall }: Capacity, { option, count }: Maximum) {
  if (max < count) {
    const message = `The target's own maximum is ${max}, so ${option} of ${count} is out of reach. Raise the one or lower the other`;
    yield warning('max-out-of-reach', message);
  }
  if (min > count) yield warning('min-above-max', `The target's own minimum of ${min} is above ${option} of ${count}`);
  if (count < step) yield warning('max-below-step', `It grows by ${step} at a time, so raise ${option} from ${count}`);
  if (mode && mode !== 'active') yield warning('target-mode', `The target asks for mode ${mode}, so it is not scaled`);
  if (shortfall) yield warning('shortfall', `${shortfall.count} are not coming: ${shortfall.message}`);
}

/** Reads what a replica asks of a node, which a pool cannot do without. */
export async function tryShape({ backend }: WorkloadOptions, { attempt }: Prober): Promise<string | undefined> {
  const shape = await attempt((context) => backend.replicaShape?.(context));
  const requests = Object.entries(shape?.requests ?? {}).map(([resource, amount]) => `${amount} ${resource}`);
  return shape && `asks for ${requests.join(', ') || 'nothing'}`;
}

/** Surveys a pool's nodes, with the replicas of those of its workloads that can be read. */
export async function tryPacker(
  { packer, backend: { nodeLabels } }: PoolOptions,
  tenants: readonly WorkloadOptions[],
  { attempt, note }: Prober,
): Promise<string | undefined> {
  const shapes: Record<string, ReplicaShape> = {};
  for (const { name, backend } of tenants) {
    // A failure shows under the workload.
    const shape = await attempt((context) => backend.replicaShape?.(context).catch(() => undefined));
    if (shape) shapes[name] = shape;
  }
  if (tenants.length === 0) note(warning('pool-unused', 'No workload names this pool, so it shrinks to minNodes'));
  const survey = await attempt((context) => packer.survey({ shapes, nodeLabels }, context));
  note(...((await attempt((context) => packer.check?.(context))) ?? []));
  const most = Object.fromEntries(
    tenants.flatMap(({ name, maxReplicas }) => (shapes[name] ? [[name, maxReplicas]] : [])),
  );
  return (
    survey && (survey.node ? `${survey.nodesFor(most)} nodes at the workloads' maximums` : 'no node to learn from')
  );
}
