import { DAY_MS } from '@prescale/core';
import { expect } from 'vitest';
import { prescale, tempFile } from '../cli.fixture.js';
import { END } from '../latency/recorded.fixture.js';

/** A demand that jumps from `low` to `high` for six hours a day, from `hour`. Its history is `days` long. */
const SOURCE = `
const create = ({ low = 20, high = 120, hour = 9, days = 7, endsDaysAgo = 0, kind = 'arrivals', fails, token = 'the query' }) => ({
  kind,
  read: async () => ({ missing: 'it only has a history' }),
  async history({ from, to, stepMs }) {
    if (fails) throw new Error('refused ' + token);
    const [samples, end] = [[], ${END} - endsDaysAgo * ${DAY_MS}];
    for (let time = Math.max(from, end - days * ${DAY_MS}); time <= to && time < end; time += stepMs) {
      const since = (time / 3600000 - hour) % 24;
      samples.push({ time, value: (since < 6 ? high : low) * (1 + 0.03 * Math.sin(time / 1e6)) });
    }
    return samples;
  },
});
const number = { type: 'number' };
const properties = { low: number, high: number, hour: number, days: number, endsDaysAgo: number };
const others = { kind: { type: 'string' }, fails: { type: 'boolean' }, token: { type: 'string', writeOnly: true } };
export const sources = { daily: Object.assign(create, { schema: { type: 'object', properties: { ...properties, ...others } } }) };
`;

export const workload = (name: string, daily = {}, keys = {}) => ({
  ...{ name, demand: { daily }, capacityPerReplica: 10, maxReplicas: 60, lead: '30m', interval: '30m' },
  backend: { scale: { namespace: 'ml', kind: 'Deployment', name: name.replace(/\W/g, '') } },
  ...{ predictor: 'seasonalNaive', ...keys },
});

export const pool = (keys = {}) => ({
  ...{ name: 'l4', lead: '30m', maxNodes: 40 },
  backend: {
    placeholders: { namespace: 'ml', name: 'l4', nodeSelector: { gpu: 'l4' }, requests: { 'nvidia.com/gpu': 4 } },
  },
  ...keys,
});

export function fleetFile(workloads: object[], { plugins = [], ...keys } = {}, beside?: string) {
  const file = tempFile(
    'fleet.yaml',
    JSON.stringify({ plugins: ['./daily.mjs', ...plugins], workloads, ...keys }),
    beside,
  );
  tempFile('daily.mjs', SOURCE, file);
  return file;
}

export async function findingsOf(...argv: string[]) {
  const { status, stdout, stderr } = await prescale('backtest', ...argv, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
