import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { runProbes } from './probe.js';
import { trySource } from './try-source.js';

const HOUR = 3_600_000;
const tried = async (source, isSide = false) =>
  runProbes([
    {
      part: 'demand',
      run: (prober) => trySource({ kind: 'arrivals', ...source }, { isSide, intervalMs: 60_000 }, prober),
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
