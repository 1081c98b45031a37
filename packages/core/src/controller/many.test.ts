import { describe, expect, it } from 'vitest';
import { fakeSource, foreseeing, memoryStore, MINUTE, START } from '../rig.fixture.js';
import { PaperFleet, fleetBackend } from '../internal/index.js';
import { createVirtualClock } from '../testing/index.js';
import { createController } from './index.js';

const history = async ({ to, stepMs }) =>
  Array.from({ length: 3000 }, (_, i) => ({ time: to - i * stepMs, value: 10 }));

const workloadsOf = (count, predictor) =>
  Array.from({ length: count }, (_, i) => ({
    name: `w${i}`,
    demand: { ...fakeSource(10), history },
    backend: fleetBackend(new PaperFleet(MINUTE, 1)),
    capacityPerReplica: 10,
    maxReplicas: 10,
    predictor,
  }));

/** A store with the snapshots of `count` workloads, whose models saved the word "learned". */
async function storeAfterATick(count) {
  const store = memoryStore();
  const predictor = foreseeing(() => 10, { save: () => 'learned' });
  await createController({ workloads: workloadsOf(count, predictor), clock: createVirtualClock(START), store }).tick();
  return store;
}

/** A predictor that notes what each of its models was made from. */
function noting(model) {
  const made = [];
  const create = (spec, saved) => (made.push({ spec, saved }), foreseeing(() => 10, model).create(spec));
  return { made, predictor: { name: 'seer', create } };
}

describe('many workloads', () => {
  it('are told to refit at different times, and the first when a backtest would', async () => {
    const { made, predictor } = noting();
    await createController({ workloads: workloadsOf(4, predictor), clock: createVirtualClock(START) }).tick();
    expect(made.map(({ spec }) => spec.staggerMs).sort((a, b) => a - b)).toEqual([0, 20_000, 40_000, 60_000]);
  });

  it('learn their restored histories a few at a time', async () => {
    let [learning, most] = [0, 0];
    function* learn() {
      most = Math.max(most, ++learning);
      for (let slice = 0; slice < 50; slice++) yield;
      learning--;
    }
    const { made, predictor } = noting({ learn });
    const [clock, store] = [createVirtualClock(START + MINUTE), await storeAfterATick(12)];
    await createController({ workloads: workloadsOf(12, predictor), clock, store }).tick();
    expect(made.map(({ saved }) => saved)).toEqual(Array(12).fill('learned'));
    expect(most).toBe(4);
  });

  it('need no turn if they have little to learn', async () => {
    let [learning, most] = [0, 0];
    function* learn() {
      most = Math.max(most, ++learning);
      for (let slice = 0; slice < 50; slice++) yield;
      learning--;
    }
    const { predictor } = noting({ learn, hasLittleToLearn: () => true });
    const [clock, store] = [createVirtualClock(START + MINUTE), await storeAfterATick(12)];
    await createController({ workloads: workloadsOf(12, predictor), clock, store }).tick();
    expect(most).toBe(12);
  });

  it('save a few at a time when they stop', async () => {
    const [clock, stopper] = [createVirtualClock(START), new AbortController()];
    const store = memoryStore();
    const workloads = workloadsOf(12).map((workload) => ({ ...workload, saveEvery: '1d' }));
    const running = createController({ workloads, clock, store }).run({ signal: stopper.signal });
    await clock.advance(1.5 * MINUTE);

    const began = [];
    store.save = () => new Promise((resolve) => (began.push(clock.now()), clock.after(1, resolve)));
    stopper.abort();
    await Promise.all([running, clock.advance(MINUTE)]);
    expect(began.map((time) => time - began[0])).toEqual([0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2]);
  });

  it('scale by the last value while they get no turn, and keep what their models saved', async () => {
    const virtual = createVirtualClock(START + MINUTE);
    const clock = { ...virtual, pause: () => new Promise((resolve) => virtual.after(1000, resolve)) };
    const { made, predictor } = noting({ learn: () => Array(2).fill(undefined) });
    const controller = createController({
      workloads: workloadsOf(12, predictor),
      clock,
      store: await storeAfterATick(12),
    });
    const tick = async () => (await Promise.all([controller.tick(), virtual.advance(MINUTE)]))[0];

    const { w11 } = await tick();
    expect(w11.forecasts.demand).toMatchObject({ predictor: 'last-value', fallback: 'warming-up' });
    expect(w11.decision).toBeDefined();
    expect((await tick()).w11.forecasts.demand.predictor).toBe('seer');
    expect(made.map(({ saved }) => saved)).toEqual(Array(12).fill('learned'));
  });
});
