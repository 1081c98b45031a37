import type { connectAsKeda } from './client.fixture.js';

/** The releases between which KEDA's decisions differ. */
export const KEDA_VERSIONS = ['2.17', '2.18', '2.19'];

const COOLDOWN_MINUTES = 5;
const WINDOW_MINUTES = 5;

/**
 * A model of KEDA and its HPA, in steps of a minute, which sets `world.replicas` and `world.status`. External triggers
 * ask `client`, and each of the others needs `world.need` replicas. The HPA's tolerance and rates are left out.
 */
export function modelKeda(version: string, spec, world, client?: ReturnType<typeof connectAsKeda>) {
  const { triggers, fallback, minReplicaCount = 0 } = spec;
  const isResource = ({ type }) => type === 'cpu' || type === 'memory';
  const isOurs = ({ type }) => type.startsWith('external');
  const proposals = [world.replicas];
  let [minute, activeAt, failures] = [0, 0, 0];
  let pushed: unknown[] | undefined;

  /** One trigger's reading. With `fellBack` it is the fallback's. */
  async function read(trigger) {
    if (!isOurs(trigger)) return { count: world.need, isActive: !isResource(trigger) && world.need > 0 };
    // Without a spec KEDA has no metric to fall back for.
    if (!(await client.spec().catch(() => undefined))) return { isError: true };
    const metrics = await client.metrics().catch(() => undefined);
    const isActive = metrics && (await client.isActive());
    failures = typeof isActive === 'boolean' ? 0 : failures + 1;
    if (failures === 0) return { count: metrics.metricValues[0]?.metricValue, isActive };
    if (!fallback || failures <= fallback.failureThreshold) return { isError: true };
    const count = {
      static: fallback.replicas,
      currentReplicas: world.replicas,
      currentReplicasIfHigher: Math.max(world.replicas, fallback.replicas),
      currentReplicasIfLower: Math.min(world.replicas, fallback.replicas),
    }[fallback.behavior ?? 'static'];
    return version < '2.19' ? { count, isError: true } : { count, isActive: true };
  }

  /** The way to and from zero, which KEDA takes itself. */
  function activate(isActive: boolean, isError: boolean) {
    if (isActive && (!isError || world.replicas === 0)) activeAt = minute;
    if (isActive) world.replicas ||= Math.max(1, minReplicaCount);
    const isBlocked = isError && fallback?.replicas !== 0;
    if (!isActive && !isBlocked && minReplicaCount === 0 && minute - activeAt > COOLDOWN_MINUTES) world.replicas = 0;
    const reason = !isError ? 'ScaledObjectReady' : isActive ? 'PartialTriggerError' : 'TriggerError';
    world.status = { conditions: [{ type: 'Ready', reason }] };
  }

  function syncHpa(counts: (number | undefined)[]) {
    const largest = Math.max(1, minReplicaCount, ...counts.map((count) => count ?? 0));
    if (world.replicas === 0 || (counts.includes(undefined) && largest < world.replicas)) return;
    proposals.push(largest);
    world.replicas = Math.max(largest, Math.min(world.replicas, Math.max(...proposals.slice(-WINDOW_MINUTES))));
  }

  function takePushes() {
    for (const push of (pushed ??= client.stream()).splice(0)) {
      if (typeof push === 'string') pushed = undefined;
      else if (push || version < '2.18') activate(push as boolean, false);
    }
  }

  return async function step(): Promise<number> {
    minute++;
    if (triggers.some(({ type }) => type === 'external-push')) takePushes();
    const readings = await Promise.all(triggers.map(read));
    const isError = readings.some((reading) => reading.isError);
    activate(triggers.every(isResource) || readings.some((reading) => reading.isActive), isError);
    syncHpa(readings.map(({ count }) => count));
    return world.replicas;
  };
}
