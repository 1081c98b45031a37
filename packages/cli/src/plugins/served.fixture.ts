import { MINUTE_MS } from '@prescale/core';
import { replayServing } from '@prescale/core/simulate';
import { project } from './plugins.fixture.js';

export const OBJECTIVE = { firstToken: '2s', perToken: '50ms' };
const MIX = { inputTokens: 1500, outputTokens: 1200, cachedTokens: 300 };
const engine = {
  ...{ stepMs: 20, promptTokenMs: 0.08, outputTokenMs: 0.08, contextTokenMs: 0.00012 },
  ...{ batch: 24, cacheTokens: 200_000 },
};
/** Of each of four replicas. Under a steady load 0.4% miss at 0.45 requests a second, and 1.8% at 0.5. */
export const CAPACITY = 0.475;

/** Twelve hours of four replicas, whose load swings between 0.4 and 1.2 of their capacity. */
function simulatedReports() {
  const values = Array.from({ length: 720 }, (_, t) => 4 * CAPACITY * (0.8 - 0.4 * Math.cos((Math.PI * t) / 120)));
  const trace = { start: 0, stepMs: MINUTE_MS, values, ...MIX };
  return replayServing({ trace, engine, objective: OBJECTIVE, leadMs: 0 }, { ready: values.map(() => 4) }).reports;
}
export const REPORTS = simulatedReports();

/**
 * A module with the source `served`, whose history is those hours, and the backend `fixed`. The source reads 77 requests
 * in flight and 1.5 that arrive. `live` is laid over its present report, and `history` may be `none` or `hangs`.
 */
export const SERVED = `
const reports = ${JSON.stringify(REPORTS)};
const withSchema = (create) => Object.assign(create, { schema: { type: 'object' } });
const constant = (kind, value) => ({ kind, id: kind, read: async ({ now }) => ({ time: now, value }) });
const upTo = ({ from, to }) =>
  reports.map((report, i) => ({ ...report, time: to - (reports.length - 1 - i) * 60_000 })).filter(({ time }) => time >= from);
const histories = { whole: async (limits, range) => upTo(range), hangs: () => new Promise(() => {}) };

export const sources = {
  served: withSchema(({ live, history = 'whole' }) => ({
    ...constant('concurrency', 77),
    arrivals: constant('arrivals', 1.5),
    readServers: async (limits, { now }) => ({ ...reports.at(-1), time: now, ...live }),
    serverHistory: histories[history],
  })),
};
export const backends = {
  fixed: withSchema(({ count }) => ({
    observe: async () => ({ requested: count, desired: count, ready: count, starting: 0 }),
    scaleTo: async () => ({ accepted: count }),
  })),
};
`;

export const SERVED_WORKLOAD = {
  ...{ name: 'llama', demand: { served: {} }, objective: OBJECTIVE },
  ...{ backend: { fixed: { count: 4 } }, maxReplicas: 40, predictor: 'lastValue' },
};

/** A configuration of that workload with these keys, and of any others. */
export function servedProject(keys: object = {}, ...others: object[]) {
  const config = { plugins: ['./acme.mjs', './served.mjs'], workloads: [{ ...SERVED_WORKLOAD, ...keys }, ...others] };
  return project(config, { 'served.mjs': SERVED }).file;
}
