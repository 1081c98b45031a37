import { createFrame } from '@prescale/core';
import { of } from 'rxjs';
import { expect, it, vi } from 'vitest';
import { refusal } from '../google/server.fixture.js';
import { publishForecast } from './index.js';
import { startMonitoring, TOKEN } from './monitoring.fixture.js';

const start = Date.UTC(2026, 0, 1);
const points = [2, 5, 9].map((order, i) => ({ aheadMs: i * 60_000, order, keep: order, reason: 'forecast' }));
const plan = { points, leadMs: 60_000, complete: true, burst: false };
const forecasts = { chat: { horizonsMs: [60_000], quantiles: [0.5, 0.9], values: [[40, 50]] } };

async function setUp() {
  const fake = await startMonitoring();
  const notices = [];
  // Credentials are asked for as a write begins, which makes them an exact count of attempts.
  const attempts = vi.spyOn(fake.options.credentials, 'getRequestHeaders');
  const publish = publishForecast({ ...fake.options, labels: { loop: 'a' } });
  function tick(seconds, { mode = 'active', ...fields } = {}) {
    const runtime = { mode: () => mode, emit: (notice) => notices.push(notice) };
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

it.each([{ metric: 'kubernetes.io/x' }, { labels: { demand: 'x' } }, { labels: { 'A-b': 'x' } }])(
  'refuses %j',
  async (wrong) => {
    const { options } = await startMonitoring();
    expect(() => publishForecast({ ...options, ...wrong })).toThrow(new RegExp(`^${Object.keys(wrong)[0]}`));
  },
);
