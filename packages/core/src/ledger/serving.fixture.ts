import { createAutoscaler } from '../index.js';
import { fleetBackend, ServingRecorder } from '../internal/index.js';
import { MINUTE } from '../rig.fixture.js';
import { servingSources } from '../simulate/serving/serving-sources.js';
import { createVirtualClock } from '../testing/index.js';
import { LEAD } from './ledger.fixture.js';

const engine = {
  stepMs: 7,
  promptTokenMs: 0.03,
  outputTokenMs: 0.03,
  contextTokenMs: 3e-5,
  batch: 128,
  cacheTokens: 4e5,
};
const objective = { firstToken: '2s', perToken: '50ms' };

/** Runs an autoscaler with an objective on model servers, whose every request is judged. */
export async function serve(values, initialReplicas, mode) {
  const trace = { start: 0, stepMs: MINUTE, values, inputTokens: 6000, outputTokens: 300 };
  const setup = { trace, engine, objective, leadMs: LEAD, warmupMs: 0, patienceMs: MINUTE, initialReplicas };
  const [world, clock] = [new ServingRecorder(setup, initialReplicas), createVirtualClock(0)];
  const plugins = { demand: servingSources(trace, world.reports).arrivals, backend: fleetBackend(world.fleet) };
  const loop = createAutoscaler({ ...plugins, objective, clock, mode, maxReplicas: 100 });
  let ledger;
  for (const t of values.keys()) {
    clock.set(t * MINUTE);
    world.playStep();
    ({ ledger } = await loop.tick());
    world.record();
  }
  const { score, requests } = world.finish();
  const real = { gpuHours: score.replicaHours, share: score.missed };
  return { ledger, real, requests: requests.reduce((sum, count) => sum + count) };
}
