import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { PrescaleError } from '@prescale/core';
import { beforeEach, expect, it } from 'vitest';
import { contextAt } from '../../shared/context.fixture.js';
import { createFakeApi, type Link, seeded } from '../fake-api.fixture.js';
import { clusterStore, storeOn } from './cluster-store.js';
import { PART_BYTES } from './format.js';

let server;
beforeEach(() => void (server = createFakeApi()));

const open = (link?: Link) => storeOn(server.connect(link), { namespace: 'ml' });
const save = (key: string, bytes: Uint8Array, store = open()) => store.save(key, bytes, contextAt());
const load = async (key: string, store = open()) => {
  const bytes = await store.load(key, contextAt());
  return bytes && Buffer.from(bytes);
};
/** Random bytes do not compress. */
const filling = (parts: number) => randomBytes((parts - 1) * PART_BYTES + 100);
const names = () => [...server.objects.keys()];

it('refuses a name that cannot be a label', () => {
  expect(() => clusterStore({ namespace: 'ml', name: 'a'.repeat(64) })).toThrow('up to 63');
});

it('keeps any keys apart, under names that Kubernetes takes', async () => {
  const keys = ['', 'a', 'A', 'a/b', 'a-b', '../..', '模型 🦙', '\ud800', '\ud801', 'x'.repeat(9000)];
  for (const [i, key] of keys.entries()) await save(key, Buffer.alloc(i, i));
  for (const [i, key] of keys.entries()) expect(await load(key)).toEqual(Buffer.alloc(i, i));
  for (const name of names()) expect(name).toMatch(/^(?=.{1,200}$)[a-z0-9]+(-[a-z0-9]+)*$/);
  expect(await load('absent')).toBeUndefined();
});

it('saves what compresses into one object, with no list', async () => {
  const verbs = [];
  const store = open(async (verb, apply) => (verbs.push(verb), apply()));
  await save('another', filling(1), store);
  await save('a', filling(1));
  verbs.length = 0;
  await save('a', Buffer.alloc(5 * PART_BYTES), store);
  expect([verbs, names().length]).toEqual([['get', 'patch', 'delete'], 2]);
});

it('reads the first format', async () => {
  for (const object of JSON.parse(readFileSync(new URL('format-1.json', import.meta.url), 'utf8')))
    server.create(object);
  expect(`${await load('llama/70B')}`).toBe('A snapshot in the first format, in two parts');
});

it.each([
  [0, 3],
  [1, 3],
  [3, 2],
  [3, 1],
])('a kill at any point from %i parts to %i leaves one or the other, and no orphan for good', async (from, to) => {
  const [before, after] = [from > 0 ? filling(from) : undefined, filling(to)];
  const outcomes = new Set();
  for (let allowed = 0, wasKilled = true; wasKilled; allowed++) {
    server = createFakeApi();
    if (before) await save('a', before);
    let left = allowed;
    wasKilled = await new Promise((resolve) => {
      const dying = open(async (_, apply) => (left-- > 0 ? apply() : new Promise(() => resolve(true))));
      void save('a', after, dying).then(() => resolve(false));
    });
    await save('another', filling(1));

    const found = await load('a');
    const isNew = found?.equals(after) ?? false;
    expect(isNew || (before ? found.equals(before) : found === undefined)).toBe(true);
    expect(names().filter((name) => /-[0-9a-f]{12}-\d$/.test(name))).toHaveLength(Math.max(0, (isNew ? to : from) - 1));
    outcomes.add(isNew);
  }
  expect(outcomes.size).toBe(2);
});

it.each([1, 2, 3, 4, 5, 6])('gives a whole snapshot while two copies save the same key (seed %i)', async (seed) => {
  const random = seeded(seed);
  const slow = () => open((_, apply) => sleep(random() * 15).then(apply));
  const versions = [filling(2), filling(3), filling(seed % 2 ? 1 : 2)];
  const orConflict = (error) => expect(error.code).toBe('conflict');
  const isWhole = (bytes) => expect(versions.some((version) => version.equals(bytes))).toBe(true);
  await save('a', versions[0]);
  await Promise.all([
    ...versions.slice(1).map((bytes) => save('a', bytes, slow()).catch(orConflict)),
    ...[20, 60, 100].map((ms) => sleep(ms).then(() => load('a', slow()).then(isWhole, orConflict))),
  ]);
  isWhole(await load('a'));
});

it.each([
  ['a part is gone', ([, part]) => server.objects.delete(part)],
  ['a part is changed', ([, part]) => server.patch(part, { binaryData: { part: 'AAAA' } })],
  ['the data is gone', ([head]) => server.patch(head, { binaryData: null })],
  ['the annotations are gone', ([head]) => server.patch(head, { metadata: { annotations: null } })],
  ['the format is later', ([head]) => server.patch(head, { metadata: { annotations: { 'prescale/format': '2' } } })],
])('gives all that is left when %s, and can save again', async (_, damage) => {
  await save('a', filling(2));
  damage(names());
  const left = [...server.objects.values()].map(({ binaryData }) => binaryData?.part);
  await save('another', Buffer.from('sweeps'));
  const remains = JSON.parse(`${await load('a')}`);
  expect(remains.map(({ binaryData }, i) => binaryData?.part === left[i])).toEqual(left.map(() => true));

  await save('a', Buffer.from('new'));
  expect([`${await load('a')}`, names().length]).toEqual(['new', 2]);
});

it("does not take a proxy's 404 for an absent snapshot, a lost part or an orphan", async () => {
  const bytes = filling(2);
  await save('a', bytes);
  const notFound = () => Promise.reject(new PrescaleError('not-found', 'HTTP status 404'));
  await expect(load('a', open(notFound))).rejects.toMatchObject({ code: 'not-found' });

  const losingGets = open(async (verb, apply) => (verb === 'get' ? notFound() : apply()));
  await save('another', Buffer.from('sweeps'), losingGets);
  expect((await load('a', losingGets)).equals(bytes)).toBe(true);
});

it('does not take a failed request for damage, and tries again after a 429', async () => {
  await save('a', filling(2));
  const failingOnce = (error) => {
    let requests = 0;
    return open(async (_, apply) => (++requests === 2 ? Promise.reject(error) : apply()));
  };
  await expect(load('a', failingOnce(new PrescaleError('unavailable', 'away')))).rejects.toThrow('away');
  const limited = new PrescaleError('rate-limited', 'slow down', { retryAfterMs: 1000 });
  expect((await load('a', failingOnce(limited))).length).toBe(PART_BYTES + 100);
});

it('warns of parts that it cannot remove, and has saved all the same', async () => {
  await save('a', filling(2));
  const refusal = new PrescaleError('permission-denied', 'no');
  const context = contextAt();
  await open(async (verb, apply) => (verb === 'delete' ? Promise.reject(refusal) : apply())).save(
    'a',
    Buffer.from('new'),
    context,
  );
  expect([`${await load('a')}`, context.notices[0].code]).toEqual(['new', 'store-untidy']);
});

it('works on eight keys at a time, and lets a caller that waits give up', async () => {
  let requests = 0;
  const store = open(() => new Promise(() => requests++));
  for (let i = 0; i < 20; i++) void load(`${i}`, store);
  await expect(store.load('late', contextAt(0, AbortSignal.timeout(50)))).rejects.toMatchObject({ code: 'timeout' });
  expect(requests).toBe(8);
});
