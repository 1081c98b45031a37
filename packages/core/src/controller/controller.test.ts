import { from, toArray, lastValueFrom } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { PrescaleError } from '../index.js';
import { fakeSource, hanging, memoryStore, MINUTE, START } from '../rig.fixture.js';
import { createVirtualClock } from '../testing/index.js';
import { control, workload } from './controller.fixture.js';
import { withoutRepeats } from './index.js';

const SECOND = 1000;

/** An ownership that the test steers. */
function manualOwnership() {
  const owned = new Set();
  const it = {
    owned,
    owns: (group) => owned.has(group),
    run: (host) => new Promise((resolve) => (it.host = host).signal.addEventListener('abort', resolve)),
    take: (group) => (owned.add(group), it.host.start(group)),
    give: (group) => it.host.stop(group).then(() => owned.delete(group)),
  };
  return it;
}

describe('a controller', () => {
  it('gives the status of each workload, as plain data', async () => {
    const broken = workload('b', new PrescaleError('unavailable', 'down', { cause: { token: 'hunter2' } }));
    const { controller, rounds } = control([workload('a', 5), broken]);
    expect(controller.status()).toMatchObject([{ name: 'a', mode: 'active', owned: true, last: undefined }, {}]);
    await rounds(1);
    const [a, b] = controller.status();
    expect(a.last).toMatchObject({ time: START, outcome: 'scaled', why: expect.stringContaining('1 -> 5') });
    expect(b.last).toMatchObject({
      complete: false,
      errors: [{ code: 'unavailable' }],
      demands: { demand: { missing: 'down' } },
    });
    expect(JSON.stringify(b)).not.toContain('hunter2');
  });

  it('pauses and hands back at once, without waiting for a tick', async () => {
    const one = workload('a', 5);
    one.backend.release = vi.fn();
    const { controller, start, clock, counts } = control([one, workload('b', 5)]);
    const stop = start();
    await clock.advance(SECOND);
    controller.setMode('paused', 'a');
    one.demand.value = 9;
    await clock.advance(10 * MINUTE);
    expect([counts(), controller.status()[0].last.outcome, one.backend.release.mock.calls]).toEqual([
      [5, 5],
      'paused',
      [],
    ]);
    controller.setMode('off');
    await clock.advance(0);
    expect(one.backend.release).toHaveBeenCalledOnce();
    expect(() => controller.setMode('off', 'c')).toThrow('No workload or pool is named c');
    await stop();
  });

  it.each([
    ['active', 'paused', 'paused'],
    ['active', 'off', 'released'],
    ['off', 'paused', 'paused'],
    ['shadow', 'off', 'shadow'],
    ['shadow', 'active', 'shadow'],
  ])('in mode %s, heeds a target that asks for %s with the outcome %s', async (mode, asked, outcome) => {
    const one = workload('a', 5, { mode });
    one.backend.observe = async () => ({ requested: 1, desired: 1, ready: 1, starting: 0, mode: asked });
    const { controller, rounds } = control([one]);
    expect([await rounds(1), controller.status()[0].last.outcome]).toEqual([[[1]], outcome]);
  });

  it('lets no workload that hangs delay another', async () => {
    const stuck = workload('stuck', 1, { demand: { ...fakeSource(1), read: hanging(), history: hanging() } });
    const { controller, start, clock } = control([stuck, workload('b', 5)]);
    const times = [];
    controller.frames$.subscribe(({ loop, frame }) => loop.name === 'b' && times.push(frame.now - START));
    const stop = start();
    await clock.advance(3 * MINUTE);
    await stop();
    expect(times).toEqual([15, 50, MINUTE + 50, 2 * MINUTE + 50]);
  });

  it('starts many in a stream, with a few histories loading at a time, and scales meanwhile', async () => {
    const clock = createVirtualClock(START);
    const [reads, loading] = [new Map(), { now: 0, most: 0, done: 0 }];
    const history = async () => {
      loading.most = Math.max(loading.most, ++loading.now);
      await new Promise((resolve) => clock.after(2 * SECOND, resolve));
      Object.assign(loading, { now: loading.now - 1, done: loading.done + 1 });
      return [];
    };
    const read = (now) => (reads.set(Math.floor(now / SECOND), 1 + (reads.get(Math.floor(now / SECOND)) ?? 0)), 5);
    const workloads = Array.from({ length: 100 }, (_, i) =>
      workload(`w${i}`, 5, { demand: { ...fakeSource(read), history } }),
    );
    const { start, counts } = control(workloads, { clock });
    const stop = start();
    await clock.advance(20 * SECOND);
    expect(new Set(counts())).toEqual(new Set([5]));
    await clock.advance(5 * MINUTE);
    await stop();
    expect([loading.most, loading.done, Math.max(...reads.values())]).toEqual([4, 100, 67]);
  });

  it('does not ask a source again before the time that it names', async () => {
    const one = workload('a', new PrescaleError('rate-limited', 'slow down', { retryAfterMs: 4 * MINUTE }));
    const read = vi.spyOn(one.demand, 'read');
    await control([one]).rounds(10);
    expect(read.mock.calls.map(([{ now }]) => (now - START) / MINUTE)).toEqual([0, 5]);
  });

  it('has workloads that failed together retry apart', async () => {
    const retries = new Set();
    const workloads = Array.from({ length: 20 }, (_, i) => workload(`w${i}`, 5));
    for (const { backend } of workloads) {
      backend.scaleTo = async (_, { now }) => {
        retries.add(now);
        throw new PrescaleError('stockout', 'none');
      };
    }
    await control(workloads).rounds(40);
    expect(retries.size).toBeGreaterThan(10);
  });

  it('saves seldom, and once more when it stops', async () => {
    const store = memoryStore();
    const save = vi.spyOn(store, 'save');
    const { start, clock } = control([workload('a', 5)], { store });
    const stop = start();
    await clock.advance(30 * MINUTE);
    const before = save.mock.calls.length;
    await stop();
    expect([before, save.mock.calls.length]).toEqual([4, 5]);
  });

  it('shows events on the target without repeats, and none in shadow mode', async () => {
    const [failing, quiet] = [workload('a', new Error('down')), workload('b', new Error('down'), { mode: 'shadow' })];
    for (const { backend } of [failing, quiet]) backend.recordEvent = vi.fn();
    await control([failing, quiet]).rounds(9);
    expect(failing.backend.recordEvent.mock.calls.filter(([{ code }]) => code === 'source-failed')).toHaveLength(3);
    expect(quiet.backend.recordEvent).not.toHaveBeenCalled();
  });
});

describe('an update', () => {
  it('leaves alone what is the same, restarts what is not, and says what it drops', async () => {
    const [same, changed, dropped, added] = ['same', 'changed', 'dropped', 'added'].map((name) => workload(name, 5));
    const { controller, start, clock, said } = control([same, changed, dropped], { store: memoryStore() });
    const loops = () => controller.loops;
    const [stop, before] = [start(), loops()];
    await clock.advance(2 * MINUTE);
    await controller.update({ workloads: [{ ...same, mode: 'paused' }, { ...changed, maxReplicas: 3 }, added] });
    dropped.demand.value = 9;
    await clock.advance(2 * MINUTE);
    expect(loops().map((loop) => before.includes(loop))).toEqual([true, false, false]);
    expect([same, changed, dropped, added].map(({ fleet }) => fleet.requested)).toEqual([5, 3, 5, 5]);
    expect([before[0].mode, said('loop-removed')[0].workload]).toEqual(['paused', 'dropped']);
    expect((await loops()[1].tick()).demands.demand.history.at(START / MINUTE)).toBe(5);
    await stop();
  });

  it('holds back only the successor of a loop that is slow to save', async () => {
    const [slow, quick, added] = ['slow', 'quick', 'added'].map((name) => workload(name, 5));
    const store = memoryStore();
    const { controller, start, clock } = control([slow, quick], { store });
    const stop = start();
    await clock.advance(MINUTE + SECOND);
    const { save } = store;
    store.save = (key, bytes) => (key === 'slow' ? new Promise(() => {}) : save(key, bytes));
    void controller.update({ workloads: [{ ...slow, maxReplicas: 3 }, { ...quick, maxReplicas: 3 }, added] });
    const counts = () => [slow, quick, added].map(({ fleet }) => fleet.requested);
    await clock.advance(SECOND);
    expect(counts()).toEqual([5, 3, 5]);
    store.save = save;
    await clock.advance(MINUTE);
    expect(counts()).toEqual([3, 3, 5]);
    await stop();
  });

  it('announces a change of mode that comes with another change', async () => {
    const one = workload('a', 5, { mode: 'paused' });
    const { controller, said } = control([one]);
    await controller.update({ workloads: [{ ...one, maxReplicas: 50 }] });
    await controller.update({ workloads: [{ ...one, maxReplicas: 60, mode: 'active' }] });
    expect(said('mode-changed')).toMatchObject([{ workload: 'a', data: { mode: 'active' } }]);
  });

  it('that is bad changes nothing', () => {
    const [a, b] = [workload('a', 5), workload('b', 5)];
    const { controller } = control([a, b]);
    const workloads = [
      { ...a, mode: 'off' },
      { ...b, minReplicas: 500 },
    ];
    expect(() => controller.update({ workloads })).toThrow('workloads[1].maxReplicas must be at least');
    expect(controller.status().map(({ mode }) => mode)).toEqual(['active', 'active']);
  });

  it('keeps a pause that was set through the library', async () => {
    const one = workload('a', 5);
    const { controller, rounds } = control([one]);
    controller.setMode('paused');
    await controller.update({ workloads: [{ ...one, maxReplicas: 50 }] });
    expect(await rounds(1)).toEqual([[1]]);
  });
});

describe('a controller among several', () => {
  it('offers what pools and budgets link as one group', () => {
    const pod = (name, links) => ({
      ...workload(name, 1, links),
      backend: { ...workload(name, 1).backend, replicaShape: vi.fn() },
    });
    const pools = ['l4', 'a100'].map((name) => ({
      name,
      backend: workload(name, 1).backend,
      packer: { survey: vi.fn() },
      maxNodes: 9,
    }));
    const workloads = [
      pod('a', { pool: 'l4' }),
      pod('b', { pool: 'l4', budget: 'x' }),
      pod('c', { budget: 'x' }),
      pod('d', { pool: 'a100' }),
      pod('e'),
    ];
    const { controller } = control(workloads, { pools, budgets: [{ name: 'x', gpus: 9 }] });
    expect(Object.fromEntries(controller.loops.map(({ name, group }) => [name, group]))).toEqual({
      ...{ a: 'budget/x', b: 'budget/x', c: 'budget/x', l4: 'budget/x' },
      ...{ d: 'pool/a100', a100: 'pool/a100', e: 'workload/e' },
    });
  });

  it('runs only what it owns, and goes on from what the last owner saved', async () => {
    const [store, clock, one] = [memoryStore(), createVirtualClock(START), workload('a', 5)];
    const copies = [manualOwnership(), manualOwnership()].map((ownership) => ({
      ownership,
      ...control([one], { store, clock, ownership }),
    }));
    const stops = copies.map(({ start }) => start());
    await clock.advance(MINUTE);
    expect(one.fleet.requested).toBe(1);
    for (const [turn, { ownership, controller }] of [...copies, copies[0]].entries()) {
      one.demand.value = 5 + turn;
      ownership.take('workload/a');
      await clock.advance(3 * MINUTE);
      const { history } = (await controller.loops[0].tick()).demands.demand;
      expect([2, 5, 8].slice(0, turn + 1).map((minute) => history.at(START / MINUTE + minute))).toEqual(
        [5, 6, 7].slice(0, turn + 1),
      );
      await ownership.give('workload/a');
    }
    await Promise.all(stops.map((stop) => stop()));
  });

  it.each(['observe', 'scaleTo'])('neither writes nor saves once its ownership lapses during %s', async (method) => {
    const [ownership, store, one] = [manualOwnership(), memoryStore(), workload('a', 5)];
    const call = one.backend[method];
    one.backend[method] = async (...args) => {
      ownership.owned.clear();
      if (method === 'scaleTo') args.at(-1).signal.throwIfAborted();
      return call(...args);
    };
    const { start, clock, events } = control([one], { store, ownership });
    const stop = start();
    ownership.take('workload/a');
    await clock.advance(3 * MINUTE);
    await stop();
    expect([one.fleet.requested, store.files.size, events]).toEqual([1, 0, []]);
  });
});

it('withoutRepeats passes three of a kind, and then one in ten minutes with a count', async () => {
  const event = (minute, more) => ({ time: minute * MINUTE, workload: 'a', code: 'source-failed', ...more });
  const events = [...Array.from({ length: 21 }, (_, minute) => event(minute)), event(21, { workload: 'b' })];
  const passed = await lastValueFrom(from(events).pipe(withoutRepeats(), toArray()));
  expect(passed.map(({ time, data }) => [time / MINUTE, data?.repeats ?? 0])).toEqual([
    [0, 0],
    [1, 0],
    [2, 0],
    [10, 7],
    [20, 9],
    [21, 0],
  ]);
});
