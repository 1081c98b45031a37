import type { ReadHpaOptions } from '@prescale/backends/kubernetes';
import type { Notice, Ownership, StateStore, TierTerms } from '@prescale/core';
import type { PoolOptions, ControllerSpec, WorkloadOptions } from '@prescale/core/controller';
import { OBJECTIVE_GOAL } from '@prescale/core/internal';
import { loopTimesOf } from '../config/loop-times.js';
import { noticesOfWaking } from './cannot-wake.js';
import { demandsOf, type ReadDemand } from './demands.js';
import { tryHpaTarget } from './hpa-target.js';
import type { Probe, Prober } from './probe.js';
import { tryBackend, tryPacker, tryShape } from './try-backend.js';
import { type ObjectiveFindings, tryObjective } from './try-objective.js';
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
    const name = workloads[0]?.name ?? 'any workload';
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
  const { name, timeout, backend, maxReplicas, minReplicas } = options;
  const { intervalMs } = loopTimesOf(options);
  const probe = (part: string, run: Probe['run']): Probe => ({ workload: name, timeout, part, run });
  const demands = demandsOf(options);
  const goal = options.goal ?? (demands.some(({ objective }) => objective) ? OBJECTIVE_GOAL : undefined);
  const notices = warnings.map((message): Notice => ({ level: 'warning', code: 'side-signal-absent', message }));
  if (minReplicas === 0) notices.push(...noticesOfWaking(demands.map(({ source }) => source)));
  const isShaped = options.pool !== undefined || (options.budget !== undefined && backend.replicaShape !== undefined);
  // Probes start in order, so the goal's finds these under way.
  const learning = new Map<ReadDemand, Promise<ObjectiveFindings>>();

  function ofDemand(demand: ReadDemand): Probe[] {
    const { source, sides, capacityPerReplica, objective } = demand;
    const [suffix, prefix] = options.demands ? [` ${demand.name}`, `${demand.name}/`] : ['', ''];
    async function learn(prober: Prober): Promise<string | undefined> {
      const findings = tryObjective(demand, objective!, options, prober);
      learning.set(demand, findings);
      return (await findings).summary;
    }
    function ofTier({ name: tier, servers }: TierTerms): Probe[] {
      const run = async (prober: Prober) =>
        (await tryObjective({ ...demand, servers: servers! }, objective!, options, prober, tier)).summary;
      return servers ? [probe(`tier ${tier}`, run)] : [];
    }
    return [
      probe(`demand${suffix}`, (prober) =>
        trySource(source, { isSide: false, intervalMs, capacityPerReplica }, prober),
      ),
      ...(objective ? [probe(`objective${suffix}`, learn), ...(backend.tiers?.terms ?? []).flatMap(ofTier)] : []),
      ...Object.entries(sides).map(([key, side]) =>
        probe(`side ${prefix}${key}`, (prober) => trySource(side, { isSide: true, intervalMs }, prober)),
      ),
    ];
  }
  async function tryGoal(prober: Prober): Promise<string | undefined> {
    const sized = demands.map(async (demand) => ({ ...demand, learned: (await learning.get(demand))?.learned }));
    return tryHpaTarget(hpa!, await Promise.all(sized), goal!, prober);
  }

  return [
    ...demands.flatMap(ofDemand),
    probe('backend', (prober) => tryBackend(backend, { option: 'maxReplicas', count: maxReplicas }, prober)),
    ...(hpa && goal ? [probe('goal', tryGoal)] : []),
    ...(isShaped ? [probe('replica', (prober) => tryShape(options, prober))] : []),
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
