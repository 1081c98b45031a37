import { expect, it } from 'vitest';
import { readBusy } from './busy-hosts.js';
import { contextAt } from './context.fixture.js';

it.each([
  ['GPU-1.c.acme.internal', 'gpu-1', true],
  ['gpu-1', 'gpu-10', false],
  ['10.0.0.7', '10.0.0.8', false],
  ['cn-hangzhou.10.0.0.7.local', 'cn-hangzhou.10.0.0.7', true],
  ['cn-hangzhou.10.0.0.7', 'cn-hangzhou.10.0.0.8', false],
])('with %s busy, takes %s for busy: %s', async (busy, name, expected) => {
  const isBusy = await readBusy({ busyHosts: async () => [busy] }, contextAt());
  expect(isBusy(name)).toBe(expected);
});
