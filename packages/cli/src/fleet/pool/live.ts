import { type Backend, formatDuration, type SizingOptions } from '@prescale/core';
import { createController, type WorkloadOptions } from '@prescale/core/controller';
import {
  createVirtualClock,
  PaperFleet,
  resolveSizing,
  seriesSource,
  sideSources,
  steppedHpa,
} from '@prescale/core/internal';
import type { HpaSpec } from '@prescale/core/simulate';
import type { PoolConfig } from '../../config/schema.js';
import type { PoolScore, World } from './world.js';

/** How prescale is to scale a member. */
export interface Setting {
  readonly policy: SizingOptions;
  /** The HPA that it is the floor of, if there is one. */
  readonly net?: HpaSpec;
}

/** Takes the live controller through a pool's history, on a virtual clock. `peaks` are the most pods of each member. */
export async function playLive(
  world: World,
  pool: PoolConfig,
  settings: readonly Setting[],
  onProgress: (share: number) => void,
): Promise<{ score: PoolScore; peaks: number[] }> {
  const { members, terms, nodesFor, start, stepMs, steps } = world;
  const [clock, interval] = [createVirtualClock(start), formatDuration(stepMs)];
  const pods = members.map(({ today }) => today[0]!);
  const [requested, peaks, run] = [[...pods], [...pods], world.begin(pods)];
  const { fleet, placed } = run.nodes;
  const booting = members.map(({ setup }, i) => new PaperFleet(setup.leadMs, placed[i]!));
  const hpas = settings.map(({ net }) => net && steppedHpa(net, stepMs));
  let nodes: number;

  const podBackend = (i: number): Backend => ({
    observe({ now }) {
      const [desired, ready] = [pods[i]!, Math.min(pods[i]!, booting[i]!.readyAt(now))];
      const unscheduled = Math.max(0, desired - placed[i]!);
      return Promise.resolve({ requested: requested[i]!, desired, ready, starting: desired - ready, unscheduled });
    },
    scaleTo(count) {
      const { net } = settings[i]!;
      requested[i] = count;
      pods[i] = net ? Math.max(pods[i]!, Math.min(count, net.maxReplicas ?? count)) : count;
      return Promise.resolve({ accepted: count });
    },
    replicaShape: () => Promise.resolve({ requests: { 'nvidia.com/gpu': members[i]!.gpus } }),
  });
  const workloads = members.map(({ name, setup: { trace, capacityPerReplica }, kind, draft }, i): WorkloadOptions => {
    const [{ policy }, { predictor, stages }] = [settings[i]!, draft.plugins];
    return {
      ...{ ...policy, maxReplicas: resolveSizing(policy).maxReplicas, name, pool: pool.name, interval },
      ...{ demand: seriesSource(trace, trace.values, kind), sides: sideSources(trace, kind), capacityPerReplica },
      ...{ predictor: predictor.predictor, stages: stages?.create(), backend: podBackend(i) },
    };
  });
  const { name, minNodes, maxNodes, releaseAfter, scaleUpPerMinute, burstScaleUpPerMinute } = pool;
  const survey = {
    nodesFor: (replicas: Readonly<Record<string, number>>) => nodesFor(members.map((one) => replicas[one.name] ?? 0)),
  };
  const controller = createController({
    clock,
    workloads,
    pools: [
      {
        ...{ name, minNodes, maxNodes, releaseAfter, scaleUpPerMinute, burstScaleUpPerMinute, interval },
        lead: formatDuration(terms.leadMs),
        packer: { survey: () => Promise.resolve(survey) },
        backend: {
          observe: ({ now }) => Promise.resolve(fleet.capacityAt(now)),
          scaleTo: (count) => Promise.resolve({ accepted: (nodes = count) }),
        },
      },
    ],
  });

  for (let t = 0; t < steps; t++) {
    // An HPA has seen the demand by the time of a tick, so the pool orders nodes for its pods at once.
    for (const [i, hpa] of hpas.entries())
      if (hpa) pods[i] = hpa(pods[i]!, members[i]!.setup.trace.values[t]!, requested[i]);
    nodes = fleet.requested;
    for (const { outcome } of Object.values(await controller.tick()))
      if (outcome?.status === 'failed') throw outcome.error;
    run.order(t, pods, nodes);
    for (const [i, count] of placed.entries()) {
      booting[i]!.scaleTo(count, clock.now());
      peaks[i] = Math.max(peaks[i]!, pods[i]!);
    }
    onProgress(t / steps);
    await clock.advance(stepMs);
  }
  return { score: run.score(), peaks };
}
