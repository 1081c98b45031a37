import { describe, expect, it } from 'vitest';
import { createContext, fakeBackend } from './index.js';

const at = (minute) => createContext({ now: minute * 60_000 });

describe('fakeBackend', () => {
  it('has replicas ready one boot time after their order, and cancels starting ones first', async () => {
    const backend = fakeBackend({ replicas: 2, bootTime: '10m' });
    await backend.scaleTo(5, at(0));
    await backend.scaleTo(9, at(4));
    expect(await backend.observe(at(9))).toMatchObject({ requested: 9, ready: 2, starting: 7 });
    expect(await backend.observe(at(10))).toMatchObject({ ready: 5, starting: 4 });
    await backend.scaleTo(6, at(11));
    expect(await backend.observe(at(11))).toMatchObject({ ready: 5, starting: 1 });
  });

  it('accepts only what is within its bounds', async () => {
    const backend = fakeBackend({ replicas: 2, min: 2, max: 4 });
    expect([await backend.scaleTo(9, at(0)), await backend.scaleTo(0, at(1))]).toEqual([
      { accepted: 4 },
      { accepted: 2 },
    ]);
  });

  it('reports a shortfall in a stockout, and starts the waiting orders when it ends', async () => {
    const backend = fakeBackend();
    backend.stockout({ left: 2 });
    await backend.scaleTo(8, at(0));
    expect(await backend.observe(at(20))).toMatchObject({ ready: 3, shortfall: { count: 5, reason: 'stockout' } });
    backend.restock();
    expect(await backend.observe(at(21))).toMatchObject({ ready: 3, starting: 5, shortfall: undefined });
    expect((await backend.observe(at(31))).ready).toBe(8);
  });

  it('gives up the orders that are not coming', async () => {
    const backend = fakeBackend();
    backend.stockout();
    await backend.scaleTo(8, at(0));
    await backend.cancelShortfall(at(1));
    expect(await backend.observe(at(1))).toMatchObject({ requested: 1, shortfall: undefined });
  });

  it('fails the next calls of one method, and logs them all', async () => {
    const backend = fakeBackend();
    backend.failNext('scaleTo', { with: 'quota', times: 2 });
    await expect(backend.scaleTo(3, at(0))).rejects.toMatchObject({ code: 'quota' });
    await expect(backend.scaleTo(4, at(1))).rejects.toMatchObject({ code: 'quota' });
    expect((await backend.observe(at(2))).requested).toBe(1);
    await backend.scaleTo(5, at(3));
    expect(backend.calls.map(({ method, time, count, error }) => [method, time / 60_000, count, error?.code])).toEqual([
      ['scaleTo', 0, 3, 'quota'],
      ['scaleTo', 1, 4, 'quota'],
      ['observe', 2, undefined, undefined],
      ['scaleTo', 3, 5, undefined],
    ]);
  });

  it('can lose the answer to an order that landed', async () => {
    const [backend, lost] = [fakeBackend(), new Error('socket hang up')];
    backend.failNext('scaleTo', { with: lost, afterApplying: true });
    await expect(backend.scaleTo(3, at(0))).rejects.toBe(lost);
    expect(backend.capacityAt(0).requested).toBe(3);
  });

  it.each([
    [() => fakeBackend({ bootTime: 10 }), /bootTime/],
    [() => fakeBackend({ min: 3, max: 2 }), /max must be at least min/],
    [() => fakeBackend().failNext('scale'), /method/],
    [() => fakeBackend().stockout({ left: -1 }), /left/],
  ])('refuses bad arguments: %#', (make, message) => expect(make).toThrow(message));
});
