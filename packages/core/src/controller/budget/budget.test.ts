import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hanging, MINUTE } from '../../rig.fixture.js';
import { fakeBackend } from '../../testing/index.js';
import { control, workload } from '../controller.fixture.js';
import { shareBudget } from '../index.js';

const claim = (wanted, more) => ({ priority: 0, gpusPerReplica: 1, least: 0, held: 0, wanted, ...more });
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

describe('shareBudget', () => {
  it.each([
    ['all that is wanted, if it can', [claim(3), claim(4)], [3, 4]],
    ['equal parts within a priority', [claim(30), claim(9)], [6, 6]],
    ['what one does not need to the others', [claim(2), claim(30), claim(30)], [2, 5, 5]],
    ['equal GPUs, not equal replicas', [claim(30, { gpusPerReplica: 2 }), claim(30, { gpusPerReplica: 0.5 })], [3, 12]],
    ['to the higher priority first', [claim(30), claim(9, { priority: 1 })], [3, 9]],
    ['minimums before any priority', [claim(5, { least: 2 }), claim(30, { priority: 1 })], [2, 10]],
    [
      'what a large replica cannot use to a lower priority',
      [claim(9), claim(9, { priority: 1, gpusPerReplica: 8 })],
      [4, 1],
    ],
    ['what is wanted before what is merely held', [claim(9), claim(1, { priority: 1, held: 9 })], [9, 3]],
    ['an odd GPU to the one that has it', [claim(1), claim(30, { held: 5 }), claim(30, { held: 6 })], [1, 5, 6]],
  ])('gives %s', (_, claims, replicas) => expect(shareBudget(12, claims).replicas).toEqual(replicas));

  it('never passes the budget, and leaves nothing that a claim could use', () => {
    const count = fc.nat(40);
    const anyClaim = fc.record({
      priority: fc.nat(2),
      gpusPerReplica: fc.constantFrom(0.1, 0.5, 1, 2, 8),
      least: fc.nat(2),
      wanted: count,
      held: count,
    });
    const property = fc.property(fc.nat(200), fc.array(anyClaim, { maxLength: 8 }), (gpus, claims) => {
      const { replicas, spare } = shareBudget(gpus, claims);
      expect(sum(claims.map(({ gpusPerReplica }, i) => gpusPerReplica * replicas[i])) + spare).toBeCloseTo(gpus, 6);
      expect(spare).toBeGreaterThanOrEqual(0);
      expect(
        claims.filter(({ wanted, gpusPerReplica }, i) => replicas[i] < wanted && gpusPerReplica < spare + 1e-10),
      ).toEqual([]);
    });
    fc.assert(property, { seed: 5, numRuns: 1000 });
  });
});

describe('a budget', () => {
  const budgets = [{ name: 'team', gpus: 12 }];
  const inTeam = (name, need, options) => workload(name, need, { budget: 'team', ...options });

  it('is divided in the very first round, and says whom it binds', async () => {
    const { rounds, controller, said } = control([inTeam('a', 30), inTeam('b', 4)], { budgets });
    expect(await rounds(3)).toEqual(Array(3).fill([8, 4]));
    expect(controller.status().map(({ last }) => last.decision.limit)).toEqual(['budget:team', undefined]);
    expect(said('budget-reached')).toMatchObject([{ workload: 'a', data: { max: 8, wanted: 30 } }]);
  });

  const pod = (gpus) => ({ requests: { cpu: 8, 'vendor.example/gpu': gpus } });
  it.each([
    ['all the pods of a replica', async () => ({ ...pod(2), workers: [{ ...pod(1), count: 2 }] }), undefined, 3, 0],
    ['what is stated, whatever the pods', async () => pod(4), 2, 6, 0],
    ['one for a replica that shows none', async () => ({ requests: {} }), undefined, 12, 0],
    ['one, with a warning, if the pods cannot be read', () => Promise.reject(new Error('no')), undefined, 12, 1],
  ])('counts as GPUs %s', async (_, replicaShape, gpusPerReplica, count, warnings) => {
    const one = inTeam('a', 30, { gpusPerReplica });
    one.backend.replicaShape = replicaShape;
    const { rounds, said } = control([one], { budgets });
    expect([await rounds(3), said('gpus-undercounted').length]).toEqual([Array(3).fill([count]), warnings]);
  });

  it('moves GPUs to a higher priority, and is never passed on the way', async () => {
    const [batch, chat] = [inTeam('batch', 30, { replicas: 11 }), inTeam('chat', 1, { priority: 1 })];
    const { rounds } = control([batch, chat], { budgets });
    await rounds(2);
    chat.demand.value = 9;
    const counts = await rounds(4);
    expect(Math.max(...counts.map(sum))).toBe(12);
    expect(counts.at(-1)).toEqual([3, 9]);
  });

  it('moves them on paper for workloads in shadow mode', async () => {
    async function decisionsIn(mode) {
      const [batch, chat] = [inTeam('batch', 30, { replicas: 11, mode }), inTeam('chat', 1, { priority: 1, mode })];
      const { rounds, controller } = control([batch, chat], { budgets });
      const desired = { batch: [], chat: [] };
      controller.frames$.subscribe(({ loop, frame }) => desired[loop.name].push(frame.decision.desired));
      await rounds(2);
      chat.demand.value = 9;
      await rounds(4);
      return desired;
    }
    expect(await decisionsIn('shadow')).toEqual(await decisionsIn('active'));
  });

  describe('that a higher priority cannot use', () => {
    /** `batch` has 11 GPUs, and `chat`, whose replicas boot in two minutes, has one and wants nine. */
    function contend({ batchNeed = 30, bootTime = '2m', ...options } = {}) {
      const backend = fakeBackend({ bootTime });
      const batch = inTeam('batch', batchNeed, { replicas: Math.min(11, batchNeed) });
      const chat = inTeam('chat', 9, { priority: 1, backend, ...options });
      const { rounds, clock, said } = control([batch, chat], { budgets });
      /** Each pair of counts that there is in so many minutes. */
      async function play(minutes) {
        const seen = [];
        for (let minute = 0; minute < minutes; minute++) {
          const counts = [(await rounds(1))[0][0], backend.capacityAt(clock.now()).requested];
          expect(sum(counts)).toBeLessThanOrEqual(12);
          if (`${counts}` !== `${seen.at(-1)}`) seen.push(counts);
        }
        return seen;
      }
      return { backend, demand: chat.demand, play, said };
    }
    function replacing(backend, method, replacement) {
      const original = backend[method];
      backend[method] = (...args) => replacement(original, ...args);
      return () => (backend[method] = original);
    }
    const refuse = () => Promise.reject(new Error('refused'));
    const neverReady = async (observe, context) => {
      const capacity = await observe(context);
      return { ...capacity, ready: 1, starting: capacity.requested - 1 };
    };

    it.each([
      ['its writes fail', 10, [10, 1], (backend) => replacing(backend, 'scaleTo', refuse)],
      ['its writes change nothing', 10, [10, 1], (backend) => replacing(backend, 'scaleTo', () => ({ accepted: 1 }))],
      ['there is a stockout', 10, [10, 2], (backend) => (backend.stockout(), backend.restock)],
      ['its replicas never become ready', 65, [10, 2], (backend) => replacing(backend, 'observe', neverReady)],
    ])('goes back but for one replica while %s, and returns after', async (_, minutes, settled, fail) => {
      const { backend, play, said } = contend();
      const mend = fail(backend);
      expect((await play(minutes)).at(-1)).toEqual(settled);
      expect(await play(90)).toEqual([settled]);
      expect(said('budget-unused')).toMatchObject([{ workload: 'chat', data: { max: 2, wanted: 9 } }]);
      mend();
      expect((await play(8)).at(-1)).toEqual([3, 9]);
    });

    it('does not move to and fro with a trickle of machines', async () => {
      const { backend, play } = contend();
      backend.stockout();
      await play(15);
      const trickle = () => (backend.stockout({ left: 1 }), play(20));
      await trickle();
      const ofBatch = [...(await trickle()), ...(await trickle())].map(([batch]) => batch);
      expect([ofBatch[0], ofBatch.at(-1)]).toEqual([9, 7]);
      expect(Math.min(...ofBatch)).toBeGreaterThanOrEqual(6);
      backend.restock();
      expect((await play(20)).at(-1)).toEqual([3, 9]);
    });

    it('is not assumed of a workload with one broken replica', async () => {
      const { backend, demand, play } = contend();
      replacing(backend, 'observe', async (observe, context) => {
        const { ready, starting, ...capacity } = await observe(context);
        return { ...capacity, ready: ready - 1, starting: starting + 1 };
      });
      demand.value = 4;
      await play(70);
      demand.value = 9;
      expect((await play(8)).at(-1)).toEqual([3, 9]);
    });

    it('stays with it while nobody else wants it', async () => {
      const { backend, play, said } = contend({ batchNeed: 3 });
      backend.stockout();
      expect([await play(90), said('budget-unused')]).toEqual([[[3, 9]], []]);
    });

    it.each([
      ['a start that is much slower than the lead', { bootTime: '45m' }],
      ['a low rate limit', { scaleUpPerMinute: 0.1 }],
    ])('is not taken for %s', async (_, options) => {
      const { play, said } = contend(options);
      expect((await play(100)).at(-1)).toEqual([3, 9]);
      expect(said('budget-unused')).toEqual([]);
    });
  });

  it('cuts no hold short while it has room', async () => {
    const { rounds } = control([inTeam('a', 1, { replicas: 7 }), inTeam('b', 2)], { budgets });
    expect((await rounds(6)).map(([a]) => a)).toEqual([7, 7, 7, 7, 7, 1]);
  });

  it.each([
    ['whose demand is missing', (batch) => (batch.demand.value = undefined)],
    ['that cannot be read', (batch) => (batch.backend.observe = () => Promise.reject(new Error('down')))],
    ['that is paused', (_, controller) => controller.setMode('paused', 'batch')],
  ])('takes nothing from a workload %s, and counts what it holds', async (_, fail) => {
    const [batch, chat] = [inTeam('batch', 8, { replicas: 8 }), inTeam('chat', 1, { priority: 1 })];
    const { rounds, controller } = control([batch, chat], { budgets });
    await rounds(2);
    fail(batch, controller);
    chat.demand.value = 9;
    expect((await rounds(20)).at(-1)).toEqual([8, 4]);
  });

  it('lets the others go on while one hangs from the start', async () => {
    const stuck = inTeam('stuck', 1, { timeout: '1h' });
    stuck.backend.observe = hanging();
    const { start, clock, counts } = control([stuck, inTeam('chat', 30)], { budgets });
    const stop = start();
    await clock.advance(MINUTE / 2);
    await stop();
    expect(counts()).toEqual([1, 6]);
  });

  it('is reported when an HPA passes it', async () => {
    const driven = inTeam('driven', 1);
    driven.backend.observe = async () => ({ requested: 1, desired: 20, ready: 20, starting: 0 });
    const { rounds, said } = control([driven, inTeam('chat', 9, { replicas: 4, priority: 1 })], { budgets });
    expect((await rounds(9)).at(-1)).toEqual([1, 4]);
    expect(said('budget-exceeded')).toHaveLength(2);
  });

  it.each([
    [[inTeam('a', 1, { budget: 'tema' })], 'workloads[0].budget must name one of the budgets: team'],
    [[inTeam('a', 1, { minReplicas: 7 }), inTeam('b', 1, { minReplicas: 7 })], 'workloads[1].budget has 12 GPUs'],
    [[workload('a', 1, { priority: 1 })], 'workloads[0].priority has no effect without a budget'],
  ])('refuses what cannot work: %#', (workloads, message) => {
    expect(() => control(workloads, { budgets })).toThrow(message);
  });
});
