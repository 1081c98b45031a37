import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { runProbes } from './probe.js';
import { trySource } from './try-source.js';

const HOUR = 3_600_000;
const tried = async (source, isSide = false) =>
  runProbes([
    {
      part: 'demand',
      run: (prober) =>
        trySource({ kind: 'arrivals', ...source }, { isSide, intervalMs: 60_000, capacityPerReplica: 4 }, prober),
    },
  ])[0];
const reading = async ({ now }) => ({ time: now, value: 2.5 });

it('runs four probes at a time, and keeps their order', async () => {
  let [running, most] = [0, 0];
  const probes = Array.from({ length: 11 }, (_, i) => ({
    part: `${i}`,
    async run() {
      most = Math.max(most, ++running);
      await sleep(11 - i);
      running--;
    },
  }));
  const results = await Promise.all(runProbes(probes));
  expect([most, results.map(({ part }) => part)]).toEqual([4, probes.map(({ part }) => part)]);
});

it('gives up on a call that ignores its signal', async () => {
  const [result] = runProbes([
    { part: 'x', timeout: '10ms', run: ({ attempt }) => attempt(() => new Promise(() => {})) },
  ]);
  expect(await result).toMatchObject({ status: 'failed', notices: [{ code: 'timeout' }] });
});

it('reads a rate twice if the first reading has none', async () => {
  const answers = [() => ({ missing: 'a rate takes two readings' }), reading];
  const result = await tried({ read: async (context) => answers.shift()(context) });
  expect(result).toMatchObject({ status: 'ok', summary: '2.50 (arrivals), no history of its own' });
});

it.each([
  [9 * 24 * HOUR, '9d of history'],
  [5 * HOUR, '5h of history'],
  [HOUR / 6, '10m of history'],
  [0, 'no history'],
])('says how much history there is, of %i ms', async (spanMs, words) => {
  const history = async ({ to, stepMs }) =>
    Array.from({ length: Math.floor(spanMs / stepMs) }, (_, i) => ({ time: to - i * stepMs, value: 1 })).reverse();
  expect(await tried({ read: reading, history })).toMatchObject({ status: 'ok', summary: `2.50 (arrivals), ${words}` });
});

it.each([{ missing: 'no series' }, { time: 0, value: 1 }, { time: Date.now(), value: NaN }])(
  'fails a demand that reads %j, and only warns of a side signal',
  async (answer) => {
    const source = { kind: 'concurrency', read: async () => answer };
    expect([(await tried(source)).status, (await tried(source, true)).status]).toEqual(['failed', 'warning']);
  },
);

it('warns of a partial reading, and counts only whole samples as history', async () => {
  const partial = 'scrapes fail for 3 of 4 targets';
  const result = await tried({
    read: async ({ now }) => ({ time: now, value: 28, partial }),
    history: async ({ to }) => [{ time: to, value: 28, partial }],
  });
  expect(result).toMatchObject({ status: 'warning', summary: '28 (arrivals), no history' });
  expect(result.notices[0]).toMatchObject({ code: 'signal-partial', message: expect.stringContaining(partial) });
});

it('names a counter, by its history or else by its size', async () => {
  const total = (time) => ({ time, value: (time % 1e12) / 25 });
  const historyOf =
    (at) =>
    async ({ to, stepMs }) =>
      Array.from({ length: 99 }, (_, i) => at(to - (98 - i) * stepMs, i));
  const read = async ({ now }) => total(now);
  const named = [{ code: 'signal-counter', message: expect.stringMatching(/counter.*rate\(/) }];
  expect(await tried({ read, history: historyOf(total) })).toMatchObject({ status: 'failed', notices: named });
  expect(await tried({ read })).toMatchObject({ status: 'warning', notices: named });
  const huge = historyOf((time, i) => ({ time, value: 1e9 + (i % 3) }));
  expect(await tried({ read, history: huge })).toMatchObject({ status: 'ok', notices: [] });
});

it('lists the series that a demand matched', async () => {
  const result = await tried({ read: reading, matches: async () => ['load{pod="b"}', 'load{pod="a"}'] });
  expect(result.status).toBe('ok');
  expect(result.notices.map(({ code, message }) => `${code}: ${message}`)).toEqual([
    'series-matched: matches load{pod="a"}',
    'series-matched: matches load{pod="b"}',
  ]);
});

it.each([
  ['a Deployment', (i) => `llama-7d9f8b6c5-${'bcdfghjklmnpqrstvwxz'[i % 20]}${i}`],
  ['a StatefulSet', (i) => `llama-${i}`],
])('shows the one stray pod among hundreds of %s, in a short list', async (_, podAt) => {
  const pods = [...Array.from({ length: 300 }, (_, i) => podAt(i)), 'llama-guard-0'];
  const names = ['running', 'waiting'].flatMap((metric) =>
    pods.map((pod) => `${metric}{pod="${pod}", id="${'x'.repeat(500)}"}`),
  );
  const messages = (await tried({ read: reading, matches: async () => names })).notices.map(({ message }) => message);
  expect(messages).toHaveLength(11);
  expect(messages).toContainEqual(expect.stringContaining('llama-guard-0'));
  expect(messages.at(-1)).toBe('and 592 more series');
  expect(Math.max(...messages.map(({ length }) => length))).toBeLessThan(250);
});

it('passes a demand whose series cannot be listed, with a note', async () => {
  const result = await tried({ read: reading, matches: () => Promise.reject(new Error('refused')) });
  expect(result).toMatchObject({ status: 'ok', notices: [{ code: 'series-unlisted' }] });
});
