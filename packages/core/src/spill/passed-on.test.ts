import { describe, expect, it, vi } from 'vitest';
import { createAutoscaler } from '../create-autoscaler.js';
import { createContext, createVirtualClock, fakeBackend, scriptedSource } from '../testing/index.js';
import { spill } from './spill.js';

/** A backend that also has `abilities`, and says `facts` of itself until it is written to. */
function member({ facts, ...abilities } = {}, options = {}) {
  const fake = fakeBackend(options);
  return {
    ...fake,
    release: undefined,
    observe: async (context) => ({ ...(await fake.observe(context)), ...facts }),
    scaleTo: (count, context) => ((facts = undefined), fake.scaleTo(count, context)),
    ...abilities,
  };
}
const over = (...backends) => spill({ backends });
const context = createContext({ now: 0 });
const countsOf = (backends) => backends.map((backend) => backend.capacityAt(0).requested);

describe('what spill passes on', () => {
  it.each(['recordEvent', 'replicaShape', 'removeHosts', 'release', 'markIdlest'])(
    'has %s only if a backend does',
    (method) => {
      expect(over(member(), member())[method]).toBeUndefined();
      expect(over(member(), member({ [method]: async () => {} }))[method]).toBeTypeOf('function');
    },
  );

  it('records an event with every backend that can, though one fails', async () => {
    const [refusing, recordEvent] = [() => Promise.reject(new Error('forbidden')), vi.fn()];
    const backend = over(member({ recordEvent: refusing }), member(), member({ recordEvent }));
    const event = { time: 0, level: 'info', code: 'scaled', message: 'up' };
    await expect(backend.recordEvent(event, context)).rejects.toThrow('forbidden');
    expect(recordEvent).toHaveBeenCalledExactlyOnceWith(event, context);
  });

  it('gives the shape of the most preferred backend that has one', async () => {
    const shaped = (cpu) =>
      member({
        cpu,
        async replicaShape() {
          return { requests: { cpu: this.cpu } };
        },
      });
    expect(await over(member(), shaped(2), shaped(4)).replicaShape(context)).toEqual({ requests: { cpu: 2 } });
  });

  it('adds up the pods that have no node', async () => {
    const waiting = (unscheduled) => member({ facts: { unscheduled } });
    expect((await over(waiting(1), member(), waiting(2)).observe(context)).unscheduled).toBe(3);
    expect((await over(member(), member()).observe(context)).unscheduled).toBeUndefined();
  });

  it('says what the total was before another writer undid a part of it', async () => {
    const backend = over(member({}, { replicas: 3 }), member({ facts: { reverted: 5 } }));
    expect(await backend.observe(context)).toMatchObject({ requested: 4, reverted: 8 });
    expect((await over(member(), member()).observe(context)).reverted).toBeUndefined();
  });

  it('has a loop restore an undone count where it was, and not in the first backend', async () => {
    const backends = [member({}, { replicas: 3 }), member({ facts: { reverted: 5, unsettled: true } })];
    const [demand, clock] = [scriptedSource(1), createVirtualClock(0)];
    await createAutoscaler({
      demand,
      backend: over(...backends),
      clock,
      capacityPerReplica: 1,
      maxReplicas: 10,
    }).tick();
    expect(countsOf(backends)).toEqual([3, 5]);
  });

  it('restores no more than the count, and nothing of a backend that cannot be read', async () => {
    const backends = [member(), member({ facts: { reverted: 5 } }), member({ facts: { reverted: 9 } })];
    const backend = over(...backends);
    await backend.observe(context);
    backends[2].failNext('observe', { times: 2 });
    expect((await backend.observe(context)).reverted).toBe(7);
    await backend.scaleTo(5, context);
    expect(countsOf(backends)).toEqual([1, 3, 1]);
  });

  it('names its nodes only if all the backends give the same labels', () => {
    const labelsOf = (...labels) => over(...labels.map((nodeLabels) => member({ nodeLabels }))).nodeLabels;
    expect(labelsOf({ gpu: 'l4', team: 'ml' }, { team: 'ml', gpu: 'l4' })).toEqual({ gpu: 'l4', team: 'ml' });
    expect(labelsOf({ gpu: 'l4', zone: 'a' }, { gpu: 'l4', zone: 'b' })).toBeUndefined();
    expect(labelsOf({ gpu: 'l4' }, undefined)).toBeUndefined();
  });

  it('asks for the smallest node that any backend does', () => {
    const sizeOf = (...sizes) => over(...sizes.map((nodeResources) => member({ nodeResources }))).nodeResources;
    expect(sizeOf({ gpu: 8, cpu: 2 }, undefined, { gpu: 4, cpu: 6 }, {})).toEqual({ gpu: 4, cpu: 2 });
    expect([sizeOf({}, undefined), sizeOf(undefined, undefined)]).toEqual([{}, undefined]);
  });

  it.each([
    [
      'a decrease',
      3,
      [
        [0, 1],
        [1, 4],
      ],
    ],
    [
      'a move, in which the count stays',
      8,
      [
        [1, 2],
        [1, 2],
      ],
    ],
  ])('marks the idlest pods only where they go, in %s', async (_, need, expected) => {
    const [marked, loads, clock] = [[], new Map([['pod', 0]]), createVirtualClock(0)];
    const tiers = [1, 3].map((price, i) => {
      const markIdlest = async (count, given) => void (given === loads && marked.push([i, count]));
      return { name: `at-${price}`, price, backend: member({ markIdlest }, { replicas: 4 }) };
    });
    const demand = { ...scriptedSource(need), readLoads: async () => loads };
    const exactly = { targetUtilization: 1, quantile: 0.5, releaseQuantile: 0.5, releaseAfter: '0s' };
    const backend = spill({ tiers });
    const loop = createAutoscaler({ demand, backend, clock, capacityPerReplica: 1, maxReplicas: 10, ...exactly });
    for (let minute = 0; minute < 40; minute++, await clock.advance('1m')) await loop.tick();
    expect(marked).toEqual(expected);
  });

  it('runs in every copy only if all the backends do', () => {
    expect(over(member({ perCopy: true }), member({ perCopy: true })).perCopy).toBe(true);
    expect(over(member({ perCopy: true }), member()).perCopy).toBeUndefined();
  });

  it("withdraws every backend's shortfall, and no other order", async () => {
    const cancelShortfall = vi.fn();
    const shortfall = { count: 1, reason: 'unschedulable', message: 'no node fits' };
    const backends = [member(), member({ cancelShortfall: undefined }), member()];
    for (const backend of backends.slice(0, 2)) backend.stockout({ left: 1 });
    for (const backend of backends) await backend.scaleTo(4, context);
    await over(...backends, member({ cancelShortfall, facts: { shortfall } })).cancelShortfall(context);
    expect(countsOf(backends)).toEqual([2, 2, 4]);
    expect(cancelShortfall).toHaveBeenCalledOnce();
  });
});
