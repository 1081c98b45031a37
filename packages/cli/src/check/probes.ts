import type { ReadHpaOptions } from '@prescale/backends/kubernetes';
import type { MetricSource, Notice, Ownership, StateStore } from '@prescale/core';
import type { PoolOptions, ControllerSpec, WorkloadOptions } from '@prescale/core/controller';
import { loopTimesOf } from '../config/loop-times.js';
import { tryHpaTarget } from './hpa-target.js';
import type { Probe, Prober } from './probe.js';
import { tryBackend, tryPacker, tryShape } from './try-backend.js';
import { trySource } from './try-source.js';

/** A configuration's plugins, made and not started. */
interface Parts {
  readonly scaled: ControllerSpec;
  readonly store?: StateStore;
  /** Why there is no store, if there is none. */
  readonly storeWarning?: Notice;
  readonly ownership?: Ownership;
  /** What is already known to be amiss with a workload. */
  readonly warningsOf: (workload: string) => readonly string[];
  /** The HPA that a workload is the floor of, if it is. */
  readonly hpaOf: (workload: string) => ReadHpaOptions | undefined;
}

/** Metrics that model servers, GPU exporters and kubelets keep for each replica, and that go with the last one. */
const OF_REPLICAS = /\b(vllm[:_]|sglang[:_]|tgi_|nv_inference_|DCGM_|container_)|kubernetes\.io\/container\//;

/** A probe for each part, in the order of the file. */
export function probesOf({
  scaled: { workloads, pools = [] },
  store,
  storeWarning,
  ownership,
  warningsOf,
  hpaOf,
}: Parts): Probe[] {
  async function tryStore({ attempt, note }: Prober): Promise<string | undefined> {
    if (!store) return void note(...(storeWarning ? [storeWarning] : []));
    const { name } = workloads[0]!;
    const loaded = await attempt(async (context) => ({ bytes: await store.load(name, context) }));
    note(...((await attempt((context) => store.check?.(context))) ?? []));
    return loaded && `readable, with ${loaded.bytes ? 'a' : 'no'} snapshot of ${name}`;
  }
  async function tryOwnership({ attempt, note }: Prober): Promise<undefined> {
    note(...((await attempt((context) => ownership?.check?.(context))) ?? []));
  }

  return [
    ...workloads.flatMap((workload) => ofWorkload(workload, warningsOf(workload.name), hpaOf(workload.name))),
    ...pools.flatMap((pool) => ofPool(pool, workloads)),
    { part: 'store', run: tryStore },
    ...(ownership ? [{ part: 'ownership', run: tryOwnership }] : []),
  ];
}

function ofWorkload(options: WorkloadOptions, warnings: readonly string[], hpa: ReadHpaOptions | undefined): Probe[] {
  const { name, timeout, backend, demand, sides, maxReplicas, minReplicas } = options;
  const { intervalMs } = loopTimesOf(options);
  const probe = (part: string, run: Probe['run']): Probe => ({ workload: name, timeout, part, run });
  const demands = options.demands
    ? Object.entries(options.demands).map(([key, one]) => ({ ...one, part: `demand ${key}`, prefix: `${key}/` }))
    : [{ source: demand!, capacityPerReplica: options.capacityPerReplica, sides, part: 'demand', prefix: '' }];
  const notices = warnings.map((message): Notice => ({ level: 'warning', code: 'side-signal-absent', message }));
  if (minReplicas === 0 && demands.every(({ source }) => goesWithReplicas(source))) notices.push(CANNOT_WAKE);

  return [
    ...demands.flatMap(({ source, capacityPerReplica, sides = {}, part, prefix }) => [
      probe(part, (prober) => trySource(source, { isSide: false, intervalMs, capacityPerReplica }, prober)),
      ...Object.entries(sides).map(([key, side]) =>
        probe(`side ${prefix}${key}`, (prober) => trySource(side, { isSide: true, intervalMs }, prober)),
      ),
    ]),
    probe('backend', (prober) => tryBackend(backend, { option: 'maxReplicas', count: maxReplicas }, prober)),
    ...(hpa && options.goal ? [probe('goal', (prober) => tryHpaTarget(hpa, options, prober))] : []),
    ...(options.pool === undefined ? [] : [probe('replica', (prober) => tryShape(options, prober))]),
    ...(notices.length > 0 ? [probe('settings', ({ note }) => Promise.resolve(void note(...notices)))] : []),
  ];
}

function ofPool(options: PoolOptions, workloads: readonly WorkloadOptions[]): Probe[] {
  const { name: pool, timeout, backend, maxNodes } = options;
  const tenants = workloads.filter((workload) => workload.pool === pool);
  return [
    {
      pool,
      timeout,
      part: 'backend',
      run: (prober) => tryBackend(backend, { option: 'maxNodes', count: maxNodes }, prober),
    },
    { pool, timeout, part: 'packer', run: (prober) => tryPacker(options, tenants, prober) },
  ];
}

const goesWithReplicas = ({ kind, id = '' }: MetricSource): boolean => kind === 'utilization' || OF_REPLICAS.test(id);

const CANNOT_WAKE: Notice = {
  level: 'warning',
  code: 'cannot-wake',
  message:
    'minReplicas is 0, but the replicas themselves export the demand, so at zero nothing could wake them. Add a ' +
    'demand that is measured at a gateway or a queue, or set minReplicas to 1',
};
