import { createController, type ControllerSpec } from '@prescale/core/controller';
import { lastValue } from '@prescale/core';
import { createVirtualClock } from '@prescale/core/testing';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { createFakeApi } from '../fake-api.fixture.js';
import { decodeAssignment, encodeAssignment, keyOf } from './assignment.js';
import { leases } from './leases.js';
import { takePart } from './take-part.js';
import { createWorld, standalone, TABLE } from './world.fixture.js';

let world;
beforeEach(() => void (world = createWorld()));
afterEach(() => expect(world.clashes).toEqual([]));

const counts = (...copies) => copies.map((copy) => copy.writesFor().length);

async function settled(copies: number, groups = standalone(6), options = {}) {
  const joined = Array.from({ length: copies }, () => world.join(groups, options));
  await world.advance(25_000);
  for (const { log, notices } of joined) log.length = notices.length = 0;
  return joined;
}

it.each([
  [{}, 'namespace is required'],
  [{ namespace: 'ml', name: 'a'.repeat(64) }, 'up to 63'],
  [{ namespace: 'ml', name: 'a..b' }, 'name must be'],
  [{ namespace: 'ml', leaseDuration: '1s' }, 'leaseDuration must be'],
])('refuses %j', (options, message) => expect(() => leases(options)).toThrow(message));

it('owns nothing before it runs', () => {
  const ownership = leases({ namespace: 'ml' });
  expect([ownership.owns('workload/a'), ownership.isReachable()]).toEqual([false, false]);
});

it('divides 1,000 groups evenly, moves only what a newcomer needs, and makes a request a second', async () => {
  const [a, b] = await settled(2, standalone(1000));
  expect(counts(a, b)).toEqual([500, 500]);
  world.network.requests = 0;
  const c = world.join(standalone(1000));
  await world.advance(10_000);
  expect(counts(a, b, c).sort()).toEqual([333, 333, 334]);
  expect([...a.log, ...b.log].map((line) => line.split(' ')[0])).toEqual(Array(333).fill('save'));
  expect(a.codes()).toEqual(['groups-released']);
  expect(world.network.requests).toBeLessThan(50);
});

it('hands over on a clean stop, renewing for as long as the saves take, and leaves no Lease', async () => {
  const [a, b] = await settled(2, standalone(6), { savingMs: 20_000 });
  a.leave();
  await world.advance(19_000);
  expect(counts(a, b)).toEqual([3, 3]);
  await world.advance(3500);
  expect([a.hasEnded, ...counts(a, b)]).toEqual([true, 0, 6]);
  expect(a.log.filter((line) => line.startsWith('save'))).toHaveLength(3);
  expect([...world.server.objects.keys()].sort()).toEqual([TABLE, 'prescale-copy-1']);
});

it('starts at once after the last copy has stopped cleanly', async () => {
  const [a] = await settled(1);
  a.leave();
  await world.advance(1000);
  const b = world.join(standalone(6));
  await world.advance(500);
  expect(counts(b)).toEqual([6]);
});

it('takes over from a killed copy within 20 s, and its restart does not come sooner', async () => {
  const [a, b] = await settled(2);
  const lost = a.writesFor();
  a.kill();
  const restarted = world.join(standalone(6));
  await world.advance(12_000);
  expect([...b.writesFor(), ...restarted.writesFor()].filter((loop) => lost.includes(loop))).toEqual([]);
  await world.advance(8000);
  expect(counts(b, restarted)).toEqual([3, 3]);
  await world.advance(20_000);
  expect(world.server.objects.has('prescale-copy-0')).toBe(false);
});

it.each([false, true])('a thawed copy owns nothing before any timer has fired (suspended: %s)', async (isSuspended) => {
  const [a, b] = await settled(2);
  const [group] = a.writesFor();
  a.freeze(30_000, isSuspended);
  await world.advance(29_900);
  expect([a.holdings.owns(group), ...counts(b)]).toEqual([false, 6]);
  await world.advance(10_000);
  expect(a.log.map((line) => line.split(' ')[0]).join()).toBe('drop,drop,drop,start,start,start');
  expect(a.codes()).toEqual(['lease-lapsed', 'groups-taken']);
});

it('does not come back from a lapse when the clock does', async () => {
  const [a] = await settled(1);
  a.state.wallOffset += 60_000;
  expect(counts(a)).toEqual([0]);
  a.state.wallOffset -= 60_000;
  expect(counts(a)).toEqual([0]);
});

it('stops while the API server is away, says so once, and moves nothing when it is back', async () => {
  const [a, b] = await settled(2);
  const before = a.writesFor();
  world.network.isDown = true;
  await world.advance(10_000);
  expect([...counts(a, b), a.holdings.isValid()]).toEqual([0, 0, false]);
  await world.advance(120_000);
  world.network.isDown = false;
  await world.advance(3000);
  expect([a.writesFor(), ...counts(b)]).toEqual([before, 3]);
  expect(a.codes()).toEqual(['leases-failed', 'lease-lapsed', 'groups-taken', 'leases-recovered']);
});

it('ends, and says so, if it is stopped while the API server is away', async () => {
  const [a] = await settled(1);
  world.network.isDown = true;
  a.leave();
  await world.advance(1000);
  expect([a.hasEnded, a.codes().at(-1)]).toEqual([true, 'handover-failed']);
});

it("moves nothing when a copy's Lease is deleted", async () => {
  const [a, b] = await settled(2);
  world.server.objects.delete('prescale-copy-0');
  await world.advance(30_000);
  expect([a.log, b.log, a.codes()]).toEqual([[], [], ['lease-replaced']]);
});

it.each([
  ['all Leases are deleted', ({ objects }) => objects.clear()],
  ['the table is damaged', ({ patch }) => patch(TABLE, { metadata: { annotations: { 'prescale/assignment': '{' } } })],
  ['the label is taken off', ({ patch }) => patch(TABLE, { metadata: { labels: null } })],
])('lets no newcomer write beside a copy that cannot know that %s', async (_, meddle) => {
  const [a] = await settled(1);
  a.state.isCutOff = true;
  meddle(world.server);
  const b = world.join(standalone(6));
  await world.advance(20_000);
  expect(counts(a, b)).toEqual([0, 6]);
});

it('leaves the table of a newer version alone', async () => {
  const [a] = await settled(1);
  const newer = world.server.patch(TABLE, { metadata: { annotations: { 'prescale/assignment': '{"format":2}' } } });
  await world.advance(30_000);
  expect(world.server.objects.get(TABLE)).toBe(newer);
  expect([...counts(a), a.notices[0].message]).toEqual([0, expect.stringContaining('newer prescale')]);
});

it('reads and writes the first format of the table', () => {
  const sample =
    '{"format":1,"lists":["sZwxVHCFQGl"],"copies":{"c":{"identity":"pod","uid":"u","durationMs":15000,"list":0,"holds":"sZwxVHCFQGl"}}}';
  expect(decodeAssignment(sample).get('c').holds).toEqual([keyOf('workload/llama')]);
  expect(encodeAssignment(decodeAssignment(sample))).toBe(sample);
});

it('runs each group that any copy knows, under any name, as groups come and go', async () => {
  const named = (...names) => Object.fromEntries(names.map((name) => [name, [name]]));
  const [a, b] = await settled(2, named('模型 🦙', '\ud800', '\ud801', 'a'.repeat(5000)));
  expect(counts(a, b)).toEqual([2, 2]);
  a.state.groups = named('模型 🦙', 'new', '');
  await world.advance(8000);
  expect([a.writesFor().sort(), ...counts(b)]).toEqual([['', 'new', '模型 🦙'], 3]);
});

it('holds back a group while another copy runs its loop under another name', async () => {
  const [a, b] = await settled(2, standalone(2));
  a.state.groups = { 'pool/l4': ['workload/0', 'workload/1', 'pool/l4'] };
  await world.advance(90_000);
  expect([...counts(a, b), a.codes().at(-1)]).toEqual([0, 2, 'groups-blocked']);
  b.state.groups = a.state.groups;
  await world.advance(8000);
  expect(counts(a, b).sort()).toEqual([0, 3]);
});

it('keeps a controller from a workload that an update adds to its group, until the other copy has let go', async () => {
  const [clock, server, stopper] = [createVirtualClock(1e12), createFakeApi(), new AbortController()];
  const readers = new Set<string>();
  const scaled = (copy: string, inBudget: string[]): ControllerSpec => ({
    budgets: [{ name: 'gpus', gpus: 10 }],
    workloads: ['x', 'y'].map((name) => ({
      name,
      budget: inBudget.includes(name) ? 'gpus' : undefined,
      demand: { kind: 'arrivals', read: async ({ now }) => (readers.add(`${name} ${copy}`), { time: now, value: 1 }) },
      backend: {
        observe: async () => ({ requested: 2, desired: 2, ready: 2, starting: 0 }),
        scaleTo: async (accepted) => ({ accepted }),
      },
      predictor: lastValue(),
      capacityPerReplica: 1,
      maxReplicas: 5,
      interval: '1s',
    })),
  });
  const controllers = ['a', 'b'].map((id) => {
    const terms = { namespace: 'ml', name: 'prescale', id, identity: id, durationMs: 15_000, monotonic: clock.now };
    let part;
    const ownership = {
      run: (host) => (part = takePart({ ...terms, api: server.connect() }, host)).run(),
      owns: (group, loop) => part?.holdings.owns(group, loop) ?? false,
    };
    return [id, createController({ ...scaled(id, ['x']), clock, ownership })] as const;
  });
  const ended = Promise.all(controllers.map(([, controller]) => controller.run({ signal: stopper.signal })));
  await clock.advance(25_000);
  const [[id, first], [otherId, other]] = readers.has('x a') ? controllers : controllers.toReversed();

  const updated = first.update(scaled(id, ['x', 'y']));
  await clock.advance(10_000);
  expect([...readers].filter((reader) => reader.startsWith('y'))).toEqual([`y ${otherId}`]);

  await Promise.all([updated, other.update(scaled(otherId, ['x', 'y'])), clock.advance(10_000)]);
  readers.clear();
  await clock.advance(2000);
  expect([...readers].sort().join()).toMatch(/^x (.),y \1$/);
  stopper.abort();
  await ended;
});
