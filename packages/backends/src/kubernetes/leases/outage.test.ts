import { type Clock, MINUTE_MS, PrescaleError, SECOND_MS, stage } from '@prescale/core';
import { createController } from '@prescale/core/controller';
import { createVirtualClock, fakeBackend } from '@prescale/core/testing';
import { expect, it } from 'vitest';
import { createFakeApi } from '../fake-api.fixture.js';
import { takePart } from './take-part.js';

const counting = stage('count', 0, (count, frame) => ({ state: count + 1, frame }));
const history = async ({ from, to, stepMs }) =>
  Array.from({ length: Math.min(1500, (to - from) / stepMs + 1) }, (_, i) => ({ time: to - i * stepMs, value: 10 }));

/** Controllers whose Leases and snapshots are on one server, in virtual time. */
function createCluster(size: number) {
  const [time, leases, snapshots] = [createVirtualClock(1e12), createFakeApi(), new Map()];

  /** `slicesToLearn` says how long each `learn` takes, and `latency` delays each request. */
  function join(
    id: string,
    { clock = time as Clock, slicesToLearn = (() => 0) as (isLong: boolean) => number, latency = async () => {} } = {},
  ) {
    const copy = { isCutOff: false, made: 0, codes: [], frames: new Map(), fallbacks: 0 };
    const link = async (_, apply, { signal }) => {
      await latency();
      signal.throwIfAborted();
      if (copy.isCutOff) throw new PrescaleError('unavailable', 'refused');
      return apply();
    };
    const predictor = {
      name: 'counted',
      create({ horizonsMs, quantiles }, saved) {
        let isNew = !saved;
        copy.made++;
        return {
          *learn({ first, last }) {
            for (let left = slicesToLearn(isNew && last - first > 1000); left > 0; left--) yield;
            isNew = false;
          },
          forecast: () => ({ values: horizonsMs.map(() => quantiles.map(() => 10)) }),
          save: () => 'learned',
        };
      },
    };
    const terms = { namespace: 'ml', name: 'prescale', id, identity: id, durationMs: 15_000, monotonic: time.now };
    let part;
    const controller = createController({
      workloads: Array.from({ length: size }, (_, i) => ({
        name: `w${i}`,
        demand: { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: 10 }), history },
        backend: fakeBackend({ replicas: 2 }),
        ...{ predictor, stages: [counting], capacityPerReplica: 10, maxReplicas: 5 },
      })),
      clock,
      store: {
        load: (key, context) => link('get', () => snapshots.get(key), context),
        save: (key, bytes, context) => link('patch', () => void snapshots.set(key, bytes), context),
      },
      ownership: {
        run: (host) => (part = takePart({ ...terms, api: leases.connect(link) }, host)).run(),
        owns: (group, loop) => part?.holdings.owns(group, loop) ?? false,
      },
    });
    controller.events$.subscribe(({ code }) => copy.codes.push(code));
    controller.frames$.subscribe(({ loop, frame }) => {
      if (!frame.decision) return;
      copy.frames.set(loop.name, frame);
      if (frame.forecasts.demand.fallback) copy.fallbacks++;
    });
    const stopper = new AbortController();
    void controller.run({ signal: stopper.signal });
    const counts = () => Array.from({ length: size }, (_, i) => copy.frames.get(`w${i}`).state.count);
    return Object.assign(copy, { counts, leave: () => stopper.abort() });
  }
  return { time, join };
}

it('H8: keeps every model, and all that was not saved, while the API server is away for 20 s', async () => {
  const { time, join } = createCluster(20);
  const copy = join('a');
  await time.advance(4 * MINUTE_MS);
  const before = copy.counts();
  copy.isCutOff = true;
  await time.advance(20 * SECOND_MS);
  copy.isCutOff = false;
  await time.advance(3 * SECOND_MS);
  expect(copy.codes).toContain('lease-lapsed');
  expect(copy.counts().filter((count, i) => count <= before[i])).toEqual([]);
  expect([copy.made, copy.fallbacks]).toEqual([20, 0]);
});

it('keeps a model that was learning when the Lease lapsed', async () => {
  const { time, join } = createCluster(1);
  const clock = { ...time, pause: () => new Promise<void>((resolve) => time.after(SECOND_MS, resolve)) };
  let slices = 0;
  const copy = join('a', { clock, slicesToLearn: () => (slices > 0 && (copy.isCutOff = true) ? slices : 0) });
  await time.advance(2 * MINUTE_MS);
  slices = 30;
  while (!copy.codes.includes('lease-lapsed')) await time.advance(SECOND_MS);
  [slices, copy.isCutOff] = [0, false];
  copy.frames.clear();
  await time.advance(MINUTE_MS);
  expect([copy.frames.size, copy.made, copy.fallbacks]).toEqual([1, 1, 0]);
});

it('goes on from what another copy saved, if that had the workloads meanwhile', async () => {
  const { time, join } = createCluster(2);
  const a = join('a');
  await time.advance(3 * MINUTE_MS);
  a.isCutOff = true;
  const b = join('b');
  await time.advance(8 * MINUTE_MS);
  b.leave();
  await time.advance(SECOND_MS);
  const theirs = b.counts();
  a.isCutOff = false;
  a.frames.clear();
  while (a.frames.size < 2) await time.advance(100);
  expect(a.counts()).toEqual(theirs.map((count) => count + 1));
});

it('H9: keeps its Lease, and fails no save or model, in a cold start on an eighth of a core', async () => {
  const { time, join } = createCluster(30);
  // As in Node: all the slices that wait run in one turn of the event loop, and an answer needs several turns.
  const SLICE_MS = 100;
  let [waiting, isTurning] = [[], false];
  function turn() {
    const batch = waiting;
    [waiting, isTurning] = [[], batch.length > 0];
    const slices = batch.filter(({ isSlice }) => isSlice).length;
    if (isTurning) time.after(slices * SLICE_MS, () => (batch.forEach(({ go }) => go()), time.after(0, turn)));
  }
  const nextTurn = (isSlice: boolean) =>
    new Promise<void>((go) => {
      waiting.push({ go, isSlice });
      if (!isTurning) turn();
    });
  const copy = join('a', {
    clock: { ...time, pause: () => nextTurn(true) },
    slicesToLearn: (isLong) => (isLong ? 150 : 0),
    async latency() {
      for (let turns = 0; turns < 8; turns++) await nextTurn(false);
    },
  });
  await time.advance(12 * MINUTE_MS);
  expect(copy.codes.filter((code) => /lapsed|failed/.test(code))).toEqual([]);
  expect([...copy.frames.values()].map(({ forecasts }) => forecasts.demand.predictor)).toEqual(
    Array(30).fill('counted'),
  );
});
