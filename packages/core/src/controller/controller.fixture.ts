import { fakeSource, MINUTE, START } from '../rig.fixture.js';
import { PaperFleet, fleetBackend } from '../internal/index.js';
import { createVirtualClock } from '../testing/index.js';
import { createController } from './index.js';

/** A workload that needs `need` replicas exactly, with its fleet beside its options. */
export function workload(name, need, { replicas = 1, ...options } = {}) {
  const fleet = new PaperFleet(MINUTE, replicas);
  const exactly = { capacityPerReplica: 1, targetUtilization: 1, quantile: 0.5, releaseQuantile: 0.5 };
  const made = {
    name,
    demand: fakeSource(need),
    backend: fleetBackend(fleet),
    maxReplicas: 100,
    ...exactly,
    ...options,
  };
  return Object.defineProperty(made, 'fleet', { value: fleet });
}

/** A controller on a virtual clock. */
export function control(workloads, { clock = createVirtualClock(START), ...options } = {}) {
  const controller = createController({ workloads, clock, ...options });
  const events = [];
  controller.events$.subscribe((event) => events.push(event));
  const counts = () => workloads.map(({ fleet }) => fleet.requested);

  /** Gives the counts after each round. */
  async function rounds(count) {
    const all = [];
    while (all.length < count) {
      await controller.tick();
      all.push(counts());
      clock.set(clock.now() + MINUTE);
    }
    return all;
  }
  function start() {
    const stopper = new AbortController();
    const running = controller.run({ signal: stopper.signal });
    return () => (stopper.abort(), running);
  }
  const said = (code) => events.filter((event) => event.code === code);
  return { controller, clock, events, counts, rounds, start, said };
}
