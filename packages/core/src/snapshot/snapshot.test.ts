import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { stage } from '../index.js';
import { memoryStore, MINUTE, rig, START } from '../rig.fixture.js';
import { decodeSnapshot, encodeSnapshot } from './snapshot.js';

const encode = (value) => encodeSnapshot({ state: { value }, memory: {} });
const roundTrip = (value) => decodeSnapshot(encode(value)).state;

describe('the format', () => {
  it('gives back all that is storable', () => {
    const key = fc.constantFrom('a', 'b', '$', 'of', 'toJSON');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        fc.constantFrom(undefined, null, true, NaN, -Infinity, -0, 'f32'),
        fc.double(),
        fc.float32Array(),
        fc.float64Array(),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
      ),
    }));
    fc.assert(
      fc.property(value, (value) => void expect(roundTrip(value)).toStrictEqual({ value })),
      { seed: 1, numRuns: 300 },
    );
  });

  it.each([new Map(), new Set(), new Date(0), new Int32Array(1), new (class Tally {})(), () => 1, 1n])(
    'refuses %o, which would come back as something else',
    (since) => expect(() => encode({ since })).toThrow(/"since" is not plain data/),
  );

  it('notices any changed byte, and any cut', () => {
    const bytes = encode([1, Float32Array.of(2, 3)]);
    const unreadable = expect.objectContaining({ code: 'unreadable-data' });
    for (let i = 0; i < bytes.length; i++) {
      expect(() => decodeSnapshot(bytes.with(i, bytes[i] ^ 4))).toThrow(unreadable);
      expect(() => decodeSnapshot(bytes.subarray(0, i))).toThrow(unreadable);
    }
  });
});

describe('a loop with a store', () => {
  const stages = [stage('count', 0, (count, frame) => ({ state: count + 1, frame }))];
  const storeOf = (bytes) => memoryStore(new Map([['default', bytes]]));

  it('goes on with its state and history', async () => {
    const store = memoryStore();
    await rig({ store, stages, value: 33 }).ticks(3);
    const { state, demands } = await rig({ store, stages, start: START + 3 * MINUTE }).loop.tick();
    expect([state.count, demands.demand.history.at(START / MINUTE)]).toEqual([4, 33]);
  });

  it('sets a damaged snapshot aside, and scales', async () => {
    const damaged = encode(1).slice(0, -1);
    const store = storeOf(damaged);
    const { ticks, said } = rig({ store, stages, value: 50 });
    expect(await ticks(2)).toEqual([5, 5]);
    expect(said('restore-failed')).toHaveLength(1);
    expect(store.files.get(said('snapshot-set-aside')[0].data.key)).toBe(damaged);
    expect(decodeSnapshot(store.files.get('default')).state.count).toBe(2);
  });

  it.each([false, true])('never overwrites a newer version (first read fails: %s)', async (failsFirst) => {
    const newer = encode(1).with(4, 2);
    const store = storeOf(newer);
    if (failsFirst) vi.spyOn(store, 'load').mockRejectedValueOnce(new Error('busy'));
    const { ticks, said } = rig({ store, value: 50 });
    expect(await ticks(3)).toEqual([5, 5, 5]);
    expect(store.files.get('default')).toBe(newer);
    expect(said('snapshot-set-aside')).toMatchObject([{ message: expect.stringContaining('newer') }]);
    const { demands } = await rig({ store, start: START + 3 * MINUTE }).loop.tick();
    expect(demands.demand.history.at(START / MINUTE)).toBe(50);
  });

  it('scales while saving fails, and saves once it can', async () => {
    const store = memoryStore();
    vi.spyOn(store, 'save').mockRejectedValueOnce(new Error('disk full'));
    const { ticks, said } = rig({ store, value: 50 });
    expect(await ticks(2)).toEqual([5, 5]);
    expect([said('save-failed').length, store.files.size]).toEqual([1, 1]);
  });
});
