import { createAutoscaler } from '@prescale/core';
import { createVirtualClock } from '@prescale/core/testing';
import { createWorkload, NAME } from '../../../../test/programs/workload.fixture.js';
import { startFaultyProxy } from './faulty-proxy.fixture.js';
import { hpa, scale } from './index.js';
import { documentedRules, kubeConfigFrom } from './kubeconfig.fixture.js';

/**
 * A Deployment that the backend `kind`, `hpa` or `scale`, steers with the documented rights, but for those on the
 * resource `without`. The "count" is the number that the backend controls.
 */
export async function startSteered(cluster, kind, { replicas = 1, without = '', spec = {} } = {}) {
  const workload = await createWorkload(cluster);
  const { namespace } = workload;
  const isHpa = kind === 'hpa';
  await workload.createDeployment(replicas, spec);
  if (isHpa) await workload.createHpa(replicas, 50);
  const rules = documentedRules(`prescale-${kind}`).filter(({ resources }) => resources[0] !== without);
  const proxy = await startFaultyProxy(kubeConfigFrom(await workload.kubeconfigWith(rules)));
  const options = { namespace, name: NAME, kubeConfig: proxy.kubeConfig };
  const create = () =>
    isHpa ? hpa({ ...options, stepDownPercent: 100, stepDownEvery: '0s' }) : scale({ ...options, kind: 'Deployment' });

  return {
    ...workload,
    ...proxy,
    create,
    backend: create(),
    count: isHpa ? workload.floor : workload.replicas,
    /** As another writer does. */
    setCount: (count) =>
      isHpa
        ? workload.patchHpa({ spec: { minReplicas: count } })
        : workload.patchDeployment({ spec: { replicas: count } }),
  };
}

/** A real loop on a virtual clock, which decides every 30 s. One replica serves 10, and `demand.value` may be changed. */
export function loopOn(backend, value, options = {}) {
  const clock = createVirtualClock(Date.now());
  const demand = {
    kind: 'arrivals',
    value,
    read: async ({ now }) =>
      demand.value === undefined ? { missing: 'no series' } : { time: now, value: demand.value },
  };
  const sizing = { capacityPerReplica: 10, targetUtilization: 1, maxReplicas: 50, lead: '5m', interval: '30s' };
  const loop = createAutoscaler({ demand, backend, clock, ...sizing, ...options });
  const events = [];
  loop.events$.subscribe((event) => events.push(event));

  async function tick() {
    const frame = await loop.tick();
    clock.set(clock.now() + 30_000);
    return frame;
  }
  const said = (code) => events.filter((event) => event.code === code).map(({ message }) => message);
  return { demand, clock, tick, said, events };
}
