import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { PrescaleError } from '@prescale/core';
import { beforeEach, expect, it } from 'vitest';
import { contextAt } from '../../shared/context.fixture.js';
import { createFakeApi, type Link, seeded } from '../fake-api.fixture.js';
import { storeOn } from './cluster-store.js';
import { applyDelta, deltaOf, signatureOf } from './delta.js';

let server;
beforeEach(() => void (server = createFakeApi()));

const open = (link?: Link) => storeOn(server.connect(link), { namespace: 'ml' });
const load = async (store = open(), context = contextAt()) => Buffer.from(await store.load('a', context));
const changesName = () => [...server.objects.keys()].find((name) => name.endsWith('-changes'));

const series = randomBytes(200_000);
/** As a snapshot has: a little that is all new, and a history that moves on. */
const version = (n: number) => Buffer.concat([randomBytes(1000 + (n % 7)), series.subarray(40 * n, 40 * n + 100_000)]);

it('makes any bytes from any others', () => {
  const random = seeded(1);
  const upTo = (most: number) => Math.floor(random() ** 2 * most);
  for (let trial = 0; trial < 200; trial++) {
    const old = Buffer.concat([randomBytes(upTo(3000)), Buffer.alloc(upTo(2000)), randomBytes(upTo(600))]);
    const pieces = Array.from({ length: upTo(8) }, () =>
      random() < 0.3 ? randomBytes(upTo(400)) : old.subarray(upTo(old.length)).subarray(0, upTo(4000)),
    );
    const bytes = Buffer.concat(pieces);
    expect(bytes.equals(applyDelta(old, deltaOf(signatureOf(old), bytes)))).toBe(true);
  }
});

it('writes little more than what is new, mostly with one request, and now and then the whole', async () => {
  const [verbs, sizes] = [[], []];
  const store = open(async (verb, apply) => {
    const answer = apply();
    verbs.push(verb);
    if (verb === 'patch' || verb === 'create') sizes.push(Buffer.byteLength(answer.binaryData.part, 'base64'));
    return answer;
  });
  for (let n = 0; n < 144; n++) {
    const bytes = version(n);
    await store.save('a', bytes, contextAt());
    if (n % 10 === 0) expect(bytes.equals(await load())).toBe(true);
  }
  expect(sizes.filter((size) => size > 100_000)).toHaveLength(2);
  expect(sizes.reduce((sum, size) => sum + size) / 144).toBeLessThan(5000);
  expect(verbs.length).toBeLessThan(1.15 * 144);
});

it('goes on with the changes of another copy after a load', async () => {
  const [first, second, last] = [open(), open(), version(2)];
  for (const n of [0, 1]) await first.save('a', version(n), contextAt());
  const [head] = server.objects.values();
  await load(second);
  await second.save('a', last, contextAt());
  expect([last.equals(await load()), server.objects.get(head.metadata.name) === head]).toEqual([true, true]);
});

it('gives the last save, whichever copies saved, loaded or lost an answer before it', async () => {
  const random = seeded(2);
  let [isLosing, hasLost] = [false, false];
  const link: Link = async (verb, apply) => {
    const answer = apply();
    if (isLosing && (verb === 'patch' || verb === 'create')) throw new PrescaleError('timeout', 'no answer');
    return answer;
  };
  const stores = [open(link), open(link)];
  for (let n = 0, at = 0; n < 120; n++) {
    if (random() < 0.4) {
      at = 1 - at;
      // Only a load tells of a save that another has left half done.
      if (hasLost || random() < 0.5) await stores[at].load('a', contextAt());
      hasLost = false;
    }
    isLosing = random() < 0.15;
    hasLost ||= isLosing;
    const bytes = random() < 0.1 ? randomBytes(150_000) : version(n);
    await stores[at].save('a', bytes, contextAt()).catch((error) => expect(error.code).toBe('timeout'));
    expect(bytes.equals(await load()), `save ${n}`).toBe(true);
  }
});

it('ignores changes to a head that has been replaced, as by a version that knows of none', async () => {
  const [store, last] = [open(), version(2)];
  for (const n of [0, 1]) await store.save('a', version(n), contextAt());
  await open(async (verb, apply) => verb === 'delete' || apply()).save('a', last, contextAt());
  expect([last.equals(await load()), changesName()]).toEqual([true, expect.any(String)]);
});

it('gives the last whole snapshot, and says so, if the changes are damaged', async () => {
  const [store, whole, context] = [open(), version(0), contextAt()];
  for (const bytes of [whole, version(1)]) await store.save('a', bytes, context);
  server.patch(changesName(), { binaryData: { part: 'AAAA' } });
  expect([whole.equals(await load(store, context)), context.notices[0].code]).toEqual([true, 'store-damaged']);
});

it('reads the kept sample of a head with changes', async () => {
  const sample = new URL('../../../../../test/samples/cluster-store-1-changes.json', import.meta.url);
  for (const object of JSON.parse(readFileSync(sample, 'utf8'))) server.create(object);
  expect(`${await load()}`).toBe(`New, ${Array.from({ length: 200 }, (_, i) => i + 10).join()}`);
});
