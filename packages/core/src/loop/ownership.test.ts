import { describe, expect, it, vi } from 'vitest';
import { stage } from '../index.js';
import { fakeSource, foreseeing, memoryStore, MINUTE, repeat, rig, START } from '../rig.fixture.js';
import { decodeSnapshot } from '../snapshot/snapshot.js';
import { createVirtualClock } from '../testing/index.js';

const stages = [stage('count', 0, (count, frame) => ({ state: count + 1, frame }))];
const savedCount = ({ files }) => decodeSnapshot(files.get('default')).state.count;

/** Two copies on one clock and one store, of which `election.leader` owns the workload. */
function copies(options = {}) {
  const [clock, store, election] = [createVirtualClock(START), memoryStore(), { leader: 'a' }];
  const [a, b] = ['a', 'b'].map((id) => rig({ clock, store, stages, owns: () => election.leader === id, ...options }));
  async function lead(leader, ticks, ...ticking) {
    election.leader = leader;
    for (let i = 0; i < ticks; i++) {
      for (const { loop } of ticking) await loop.tick();
      clock.set(clock.now() + MINUTE);
    }
  }
  return { a, b, store, lead };
}

describe('a copy to which ownership returns', () => {
  it.each([true, false])('goes on from what the other saved (it ticked meanwhile: %s)', async (hasTicked) => {
    const { a, b, store, lead } = copies();
    await lead('a', 5, a);
    await lead('b', 60, b, ...(hasTicked ? [a] : []));
    await lead('a', 1, a);
    expect([savedCount(store), a.last().resumed]).toEqual([66, true]);
    expect(a.last().demands.demand.history.at(START / MINUTE + 30)).toBe(10);
  });

  it('does not save over it before its first tick', async () => {
    const { a, b, store, lead } = copies({ saveEvery: '1d' });
    await lead('a', 5, a);
    await lead('b', 20, b);
    await b.loop.save();
    await lead('a', 0);
    await a.loop.save();
    expect(savedCount(store)).toBe(21);
  });

  it('keeps what it had not saved, if no other has saved', async () => {
    const { a, lead } = copies({ saveEvery: '1d' });
    await lead('a', 5, a);
    await lead('nobody', 5, a);
    await lead('a', 1, a);
    expect([a.last().state.count, a.last().resumed]).toEqual([6, true]);
  });

  it("leaves the other's snapshot alone while it cannot read it, and then goes on from it", async () => {
    const { a, b, store, lead } = copies();
    await lead('a', 5, a);
    await lead('b', 5, b);
    const theirs = store.files.get('default');
    vi.spyOn(store, 'load').mockRejectedValueOnce(new Error('busy'));
    await lead('a', 1, a);
    expect([...store.files]).toEqual([['default', theirs]]);
    const theirCount = savedCount(store);
    await lead('a', 1, a);
    expect(savedCount(store)).toBe(theirCount + 1);
  });
});

describe('a leader', () => {
  it('that ticks on time reads the store once', async () => {
    const { a, store, lead } = copies();
    const load = vi.spyOn(store, 'load');
    await lead('a', 9, a);
    expect(load).toHaveBeenCalledOnce();
  });

  it('that always ticks late still releases', async () => {
    const { ticks } = rig({ replicas: 9, store: memoryStore(), owns: () => true });
    expect((await ticks(9, 2 * MINUTE)).at(-1)).toBe(1);
  });
});

describe('a tick', () => {
  it('of a follower says so, and raises no alarm', async () => {
    const { loop, events } = rig({ value: 50, owns: () => false });
    expect([(await loop.tick()).outcome, events]).toEqual([{ status: 'not-owned' }, []]);
  });

  it('that loses ownership on its way says the same', async () => {
    let isLeader = true;
    const { loop, fleet } = rig({ demand: fakeSource(() => ((isLeader = false), 50)), owns: () => isLeader });
    expect([(await loop.tick()).outcome, fleet.requested]).toEqual([{ status: 'not-owned' }, 1]);
  });
});

it.each([
  ['throws', () => JSON.parse('{'), 'JSON'],
  ['is async', async () => false, 'not a promise'],
  ['rejects', () => Promise.reject(new Error('down')), 'not a promise'],
  ['returns nothing', () => {}, 'not undefined'],
  ['returns a name', () => 'a', 'not string'],
])('an owns that %s is reported once a tick, and nothing is written', async (_, owns, words) => {
  const store = memoryStore();
  const { loop, clock, fleet, said } = rig({ value: 50, store, owns });
  const { outcome, errors } = await loop.tick();
  expect([outcome.status, errors[0].message]).toEqual(['failed', expect.stringContaining(words)]);
  const stopper = new AbortController();
  const running = loop.run({ signal: stopper.signal });
  await clock.advance(2 * MINUTE);
  stopper.abort();
  await running;
  expect(said('ownership-failed').map(({ level }) => level)).toEqual(repeat('error', 4));
  expect([fleet.requested, store.files.size]).toEqual([1, 0]);
});

describe('save', () => {
  it('waits for the tick under way, and writes only what is new', async () => {
    const store = memoryStore();
    const { loop, ticks } = rig({ store, stages, saveEvery: '1d' });
    await ticks(3);
    const save = vi.spyOn(store, 'save');
    await Promise.all([loop.tick(), loop.save()]);
    await loop.save();
    expect([savedCount(store), save.mock.calls.length]).toEqual([4, 1]);
  });

  it('is not needed by a process that ticks once and exits, as under cron', async () => {
    const [clock, store] = [createVirtualClock(START), memoryStore()];
    for (let run = 0; run < 3; run++) await rig({ clock, store, stages, saveEvery: '10m' }).ticks(1);
    expect(savedCount(store)).toBe(3);
  });

  it('is whole, also right after a routine one', async () => {
    const save = vi.fn();
    const { loop, ticks } = rig({ store: memoryStore(), predictor: foreseeing(() => 10, { save }), saveEvery: '2m' });
    while (save.mock.calls.length < 2) await ticks(1);
    await loop.save();
    expect(save.mock.calls.flat()).toEqual(['whole', 'routine', 'whole']);
  });

  it('writes nothing for a copy that has lost ownership', async () => {
    const { a, store, lead } = copies({ saveEvery: '1d' });
    await lead('a', 5, a);
    await lead('b', 0);
    await a.loop.save();
    expect(savedCount(store)).toBe(1);
  });
});
