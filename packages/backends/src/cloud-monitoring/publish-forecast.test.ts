import { createAutoscaler, createFrame } from '@prescale/core';
import { PaperFleet, fleetBackend } from '@prescale/core/internal';
import { createVirtualClock } from '@prescale/core/testing';
import { of } from 'rxjs';
import { expect, it, vi } from 'vitest';
import { refusal } from '../google/server.fixture.js';
import { publishForecast } from './index.js';
import { startMonitoring, TOKEN } from './monitoring.fixture.js';

const start = Date.UTC(2026, 0, 1);
const points = [2, 5, 9].map((order, i) => ({ aheadMs: i * 60_000, order, keep: order, reason: 'forecast' }));
const plan = { points, leadMs: 60_000, complete: true, burst: false };
const forecasts = { chat: { horizonsMs: [60_000], quantiles: [0.5, 0.9], values: [[40, 50]] } };

async function setUp(options = {}) {
  const fake = await startMonitoring();
  const notices = [];
  // Credentials are asked for as a write begins, which makes them an exact count of attempts.
  const attempts = vi.spyOn(fake.options.credentials, 'getRequestHeaders');
  const publish = publishForecast({ ...fake.options, labels: { loop: 'a' }, ...options });
  function tick(seconds, { mode = 'active', timeoutMs = 30_000, ...fields } = {}) {
    const runtime = { mode: () => mode, timeoutMs, emit: (notice) => notices.push(notice) };
    const frame = createFrame({ now: start + seconds * 1000, plan, forecasts, runtime, ...fields });
    const out = [];
    publish(of(frame)).subscribe((next) => out.push(next));
    expect(out).toEqual([{ ...frame, state: expect.anything() }]);
  }
  return { ...fake, notices, attempts, tick };
}

it('publishes the forecast and the count for one lead ahead', async () => {
  const { tick, stored } = await setUp();
  tick(0);
  await vi.waitFor(() => expect(stored.size).toBe(2), 4000);
  expect([...stored.values()].map(({ metric, points }) => [metric, points[0].value.doubleValue])).toEqual([
    [{ type: 'custom.googleapis.com/prescale/forecast', labels: { loop: 'a', demand: 'chat' } }, 40],
    [{ type: 'custom.googleapis.com/prescale/wanted_replicas', labels: { loop: 'a' } }, 5],
  ]);
});

it.each([
  { mode: 'shadow' },
  { mode: 'off' },
  { forecasts: {} },
  { plan: { ...plan, complete: false } },
  { forecasts: { chat: { ...forecasts.chat, values: [[NaN, NaN]] } } },
])('writes nothing in case %#', async (fields) => {
  const { tick, attempts } = await setUp();
  tick(0, fields);
  expect(attempts).not.toHaveBeenCalled();
});

it('reports a failure without the token, waits five seconds, and resumes', async () => {
  const { tick, state, notices, attempts } = await setUp();
  state.answer = refusal(403, 'forbidden', `No ${TOKEN}`);
  tick(0);
  await vi.waitFor(() => expect(notices).toMatchObject([{ code: 'publish-failed' }]), 4000);
  expect(JSON.stringify(notices)).not.toContain(TOKEN);
  state.answer = undefined;
  tick(4);
  expect(attempts).toHaveBeenCalledTimes(1);
  tick(5);
  await vi.waitFor(() => expect(notices.at(-1).code).toBe('publish-resumed'), 4000);
  tick(9);
  expect(attempts).toHaveBeenCalledTimes(2);
});

it('passes frames on while a write hangs, and starts no other', async () => {
  const { tick, state, attempts, requests } = await setUp();
  state.answer = 'hang';
  tick(0);
  await vi.waitFor(() => expect(requests).toHaveLength(1), 4000);
  tick(60);
  expect(attempts).toHaveBeenCalledTimes(1);
});

it.each(['Monitoring', 'the credentials'])('gives up on a hang of %s, and writes again later', async (what) => {
  const { tick, state, notices, attempts, stored } = await setUp();
  if (what === 'Monitoring') state.answer = 'hang';
  else attempts.mockReturnValueOnce(new Promise(() => {}));
  tick(0, { timeoutMs: 200 });
  await vi.waitFor(() => expect(notices).toMatchObject([{ code: 'publish-failed', data: { error: 'timeout' } }]), 4000);
  state.answer = undefined;
  tick(60);
  await vi.waitFor(() => expect(notices.at(-1).code).toBe('publish-resumed'), 4000);
  expect(stored.size).toBe(2);
});

it.each([
  ['120', 120],
  [new Date(start + 90_000).toUTCString(), 90],
  ['1', 5],
  ['soon', 5],
  ['31536000', 3600],
])('after a Retry-After of %s, waits %i seconds', async (header, seconds) => {
  const { tick, state, notices, attempts } = await setUp();
  state.answer = { ...refusal(429, 'rateLimitExceeded'), headers: { 'retry-after': header } };
  tick(0);
  await vi.waitFor(() => expect(notices).toMatchObject([{ data: { error: 'rate-limited' } }]), 4000);
  state.answer = undefined;
  tick(seconds - 1);
  expect(attempts).toHaveBeenCalledTimes(1);
  tick(seconds);
  await vi.waitFor(() => expect(notices.at(-1).code).toBe('publish-resumed'), 4000);
});

it('does not fall silent when the clock is set back', async () => {
  const { tick, state, notices } = await setUp();
  state.answer = refusal(400, 'badRequest');
  tick(86_400);
  await vi.waitFor(() => expect(notices).toHaveLength(1), 4000);
  state.answer = undefined;
  tick(0);
  await vi.waitFor(() => expect(notices.at(-1).code).toBe('publish-resumed'), 4000);
});

it.each([
  [undefined, { type: 'global', labels: { project_id: 'demo' } }],
  [
    { type: 'generic_node', labels: { location: 'us-east4', namespace: 'ml', node_id: 'a' } },
    { type: 'generic_node', labels: { project_id: 'demo', location: 'us-east4', namespace: 'ml', node_id: 'a' } },
  ],
])('writes to the resource %j', async (resource, expected) => {
  const { tick, stored } = await setUp({ resource });
  tick(0);
  await vi.waitFor(() => expect([...stored.values()].map((one) => one.resource)).toEqual([expected, expected]), 4000);
});

it.each([
  [0.9, 50, []],
  [0.7, 45, []],
  [0.99, 50, ['publish-quantile-bounded']],
  [0.1, 40, ['publish-quantile-bounded']],
])('publishes the quantile %d as %d, with the warnings %j', async (quantile, value, codes) => {
  const { tick, stored, notices } = await setUp({ quantile });
  tick(0);
  await vi.waitFor(() => expect(stored.size).toBe(2), 4000);
  expect([...stored.values()][0].points[0].value.doubleValue).toBeCloseTo(value);
  expect(notices.map(({ code }) => code)).toEqual(codes);
});

/** A loop whose demand needs ten more replicas on each tick. */
function startLoop(stages) {
  const [clock, fleet] = [createVirtualClock(start), new PaperFleet(0, 1)];
  const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: 10 + (now - start) / 6000 }) };
  const sizing = { capacityPerReplica: 1, targetUtilization: 1, quantile: 0.5, maxReplicas: 100 };
  const loop = createAutoscaler({ demand, backend: fleetBackend(fleet), clock, stages, ...sizing });
  return async () => {
    const { errors } = await loop.tick();
    clock.set(clock.now() + 60_000);
    return { errors, replicas: fleet.requested };
  };
}

it.each(['hang', 'drop', refusal(500, 'backendError')])(
  'scales as without it, when the answer is %j',
  async (answer) => {
    const { options, state, requests } = await startMonitoring();
    state.answer = answer;
    const [tick, plainTick] = [startLoop([publishForecast(options)]), startLoop([])];
    for (let i = 0; i < 4; i++) {
      expect(await tick()).toEqual({ ...(await plainTick()), errors: [] });
      await vi.waitFor(() => expect(requests).not.toEqual([]), 4000);
    }
    // The first write is still open, so no tick can have waited for it.
    if (answer === 'hang') expect(requests).toHaveLength(1);
  },
);

it('publishes one loop to two resources', async () => {
  const { options, stored } = await startMonitoring();
  const resource = { type: 'generic_node', labels: { location: 'us-east4', namespace: 'ml', node_id: 'a' } };
  const tick = startLoop([publishForecast(options), publishForecast({ ...options, resource })]);
  expect((await tick()).errors).toEqual([]);
  await vi.waitFor(() => expect(stored.size).toBe(4), 4000);
});

it.each([
  { quantile: 95 },
  { resource: {} },
  { metric: 'kubernetes.io/x' },
  { labels: { demand: 'x' } },
  { labels: { 'A-b': 'x' } },
])('refuses %j', async (wrong) => {
  const { options } = await startMonitoring();
  expect(() => publishForecast({ ...options, ...wrong })).toThrow(new RegExp(`^${Object.keys(wrong)[0]}`));
});
