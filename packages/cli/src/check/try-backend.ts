import type { Backend, Capacity, Notice, PodShape, ReplicaShape } from '@prescale/core';
import type { PoolOptions, WorkloadOptions } from '@prescale/core/controller';
import type { CommandCode } from '../codes.js';
import { gpusOfShape, usableCapacity } from '@prescale/core/internal';
import { plural } from '../text/format.js';
import type { Prober } from './probe.js';

/** A configured maximum, with the name of its option. */
interface Maximum {
  readonly option: string;
  readonly count: number;
}

type Code = CommandCode<'warning'> | 'max-below-step' | 'shortfall';

const warning = (code: Code, message: string): Notice => ({ level: 'warning', code, message });

/** Reads a backend, and has it say what its writes would run into. */
export async function tryBackend(backend: Backend, most: Maximum, prober: Prober): Promise<string | undefined> {
  const [capacity, notices = []] = await Promise.all([
    prober.attempt(async (context) => usableCapacity(await backend.observe(context))),
    prober.attempt((context) => backend.check?.(context)),
  ]);
  prober.note(...notices);
  if (!capacity) return undefined;
  prober.note(...obstacles(capacity, most));
  const { requested, ready, min = 0, max, tiers } = capacity;
  const each = tiers ? ` (${tiers.map((tier) => `${tier.ready} in ${tier.name}`).join(', ')})` : '';
  return `${requested} requested, ${ready} ready${each}${max === undefined ? '' : `, takes ${min} to ${max}`}`;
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

/** Reads what a replica asks of its nodes. A pool cannot do without that, and a budget is only held against it. */
export async function tryShape(options: WorkloadOptions, { attempt, note }: Prober): Promise<string | undefined> {
  const shape = await attempt((context) => {
    const reading = options.backend.replicaShape?.(context);
    return options.pool === undefined ? reading?.catch(() => undefined) : reading;
  });
  if (shape) note(...undercounted(shape, options));
  const workers = (shape?.workers ?? []).map(
    (pod) => `, and ${plural(pod.count, 'worker')} for ${requestsOf(pod)} each`,
  );
  return shape && `asks for ${requestsOf(shape)}${workers.join('')}`;
}

function requestsOf({ requests, claims }: PodShape): string {
  const each = Object.entries(requests).map(
    ([name, amount]) => `${claims?.[name] === 'all' ? 'all' : amount} ${name}${claims?.[name] ? ' by claim' : ''}`,
  );
  return each.join(', ') || 'nothing';
}

function* undercounted(shape: ReplicaShape, { budget, gpusPerReplica: stated }: WorkloadOptions) {
  const [gpus, gpusPerReplica] = [gpusOfShape(shape), stated ?? 1];
  // A request of one may be for a share of a card.
  if (gpus <= Math.max(1, gpusPerReplica)) return;
  const counters =
    budget === undefined || stated === undefined ? 'the ledger counts' : `the ledger and the budget ${budget} count`;
  const message = `A replica has ${gpus} GPUs, and ${counters} it as ${gpusPerReplica}. Set gpusPerReplica to ${gpus}`;
  yield warning('gpus-undercounted', message);
}

/** Surveys a pool's nodes, with the replicas of those of its workloads that can be read. */
export async function tryPacker(
  { packer, backend: { nodeLabels, nodeResources } }: PoolOptions,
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
  const survey = await attempt((context) => packer.survey({ shapes, nodeLabels, nodeResources }, context));
  note(...((await attempt((context) => packer.check?.(context))) ?? []));
  const most = Object.fromEntries(
    tenants.flatMap(({ name, maxReplicas }) => (shapes[name] ? [[name, maxReplicas]] : [])),
  );
  return (
    survey && (survey.node ? `${survey.nodesFor(most)} nodes at the workloads' maximums` : 'no node to learn from')
  );
}
