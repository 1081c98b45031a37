import { expect, it } from 'vitest';
import { refusal } from '../google/server.fixture.js';
import { cloudMonitoring } from './index.js';
import { startMonitoring, TOKEN } from './monitoring.fixture.js';

const now = Date.UTC(2026, 0, 1);
const ago = (minutes) => now - minutes * 60_000;
const context = { now, signal: new AbortController().signal, emit() {} };
const metric = 'custom.googleapis.com/load';

// `pods` holds each pod's values by their age in minutes.
async function setUp(pods, options = {}) {
  const fake = await startMonitoring();
  for (const [pod, values] of Object.entries(pods)) {
    const points = Object.entries(values).map(([age, value]) => ({
      interval: { endTime: new Date(ago(age)).toISOString() },
      value: { number: { doubleValue: value }, string: { int64Value: value } }[typeof value] ?? value,
    }));
    fake.store({ metric: { type: metric, labels: { pod } }, resource: { type: 'global' }, points });
  }
  return { ...fake, source: cloudMonitoring({ ...fake.options, metric, ...options }) };
}

it.each([
  ['a late int64 at its own time', { a: { 3: '7', 4: '1' } }, {}, 3, 7],
  ['a true zero', { a: { 1: 0 } }, {}, 1, 0],
  ['past the newest bucket of a sum', { a: { 1: 1, 2: 2 }, b: { 1: 1, 2: 3 } }, { aggregate: 'sum' }, 2, 5],
  ['past the newest bucket of a rate', { a: { 1: 1, 2: 2 } }, { aligner: 'rate' }, 2, 2],
  ['past buckets that lack a late series', { a: { 1: 1, 2: 1, 3: 1 }, b: { 3: 9 } }, { aggregate: 'max' }, 3, 9],
  ['without a series that has ended', { a: { 1: 1, 2: 2, 3: 1, 4: 1 }, b: { 4: 9 } }, { aggregate: 'sum' }, 2, 2],
  [
    'past a series that is behind others which are late too',
    { a: { 3: 1, 4: 1, 5: 1 }, b: { 5: 9 } },
    { aggregate: 'sum' },
    5,
    10,
  ],
])('reads %s', async (_, pods, options, age, value) => {
  const { source } = await setUp(pods, options);
  expect(await source.read(context)).toEqual({ time: ago(age), value });
});

it.each([
  [{}, {}, /no series/],
  [{ a: { 7: 1 } }, {}, /last 6m/],
  [{ a: { 1: 1 } }, { aggregate: 'sum' }, /no complete point/],
  [{ a: { 1: {}, 2: 4 } }, {}, /finite/],
  [{ a: { 1: { distributionValue: {} } }, b: { 1: 4 } }, { aggregate: 'max' }, /finite/],
])('reads %j as missing', async (pods, options, why) => {
  const { source } = await setUp(pods, options);
  expect((await source.read(context)).missing).toMatch(why);
});

it.each([{ unreachable: ['x'] }, { executionErrors: [{ code: 14 }] }])('uses nothing after %j', async (lastPage) => {
  const { source, state } = await setUp({ a: { 1: 1, 2: 1, 3: 1, 4: 1 } });
  state.lastPage = lastPage;
  expect(await source.read(context)).toEqual({ missing: 'the answer is partial' });
  await expect(source.history({ from: ago(5), to: now, stepMs: 60_000 }, context)).rejects.toThrow(/only part/);
});

it('merges history across pages, and leaves gaps out', async () => {
  const pods = { a: { 20: 1, 21: 2, 23: 3, 24: 4 }, b: { 20: 10, 21: {}, 23: 30, 24: 40 } };
  const { source, requests } = await setUp(pods, { aggregate: 'sum' });
  expect(await source.history({ from: ago(24), to: ago(19), stepMs: 60_000 }, context)).toEqual([
    { time: ago(24), value: 44 },
    { time: ago(23), value: 33 },
    { time: ago(20), value: 11 },
  ]);
  expect(requests).toHaveLength(3);
});

it('needs an aggregation for several series, but not for one that spans pages', async () => {
  await expect((await setUp({ a: { 1: 1 }, b: { 1: 1 } })).source.read(context)).rejects.toThrow(/^aggregate is req/);
  expect((await (await setUp({ a: { 1: 5, 2: 1, 3: 1, 4: 1 } })).source.read(context)).value).toBe(5);
});

it('keeps label values as text, and refuses keys that are not selectors', async () => {
  const pod = 'a\\" OR metric.labels.pod="b';
  const { source, options } = await setUp({ [pod]: { 1: 1 }, b: { 1: 2 } }, { labels: { 'metric.labels.pod': pod } });
  expect((await source.read(context)).value).toBe(1);
  expect(source.id).not.toBe(cloudMonitoring({ ...options, metric }).id);
  expect(() => cloudMonitoring({ ...options, metric, labels: { pod: 'a' } })).toThrow(/must be a selector/);
});

it('names the series that match now', async () => {
  const { source } = await setUp({ llama: { 1: 1, 2: 1 }, 'llama-guard': { 2: 1 }, gone: { 8: 1 } });
  expect(await source.matches(context)).toEqual(['global{} {pod="llama"}', 'global{} {pod="llama-guard"}']);
});

it('refuses a reply of too many series, without asking for its next page', async () => {
  const { source, state, requests } = await setUp({}, { aggregate: 'sum' });
  const points = [{ interval: { endTime: new Date(now).toISOString() }, value: { doubleValue: 1 } }];
  const timeSeries = Array.from({ length: 10_001 }, (_, i) => ({ metric: { labels: { pod: `${i}` } }, points }));
  state.answer = { body: { timeSeries, nextPageToken: 'more' } };
  await expect(source.read(context)).rejects.toThrow('more than 10,000 series');
  expect(requests).toHaveLength(1);
});

it('stops at a repeated page, and keeps the token out of errors', async () => {
  const { source, state } = await setUp({});
  state.answer = { body: { nextPageToken: 'again' } };
  await expect(source.read(context)).rejects.toThrow(/same page twice/);
  state.answer = refusal(403, 'forbidden', `No ${TOKEN}`);
  await expect(source.read(context)).rejects.toThrow(/No \*\*\*$/);
});
