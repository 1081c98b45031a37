import { backendContract } from '@prescale/core/testing';
import { expect, onTestFinished, test } from 'vitest';
import { startFakeNomad } from './fake-nomad.fixture.js';
import { nomad } from './nomad.js';

async function start() {
  const fake = await startFakeNomad();
  return { ...fake, backend: nomad({ url: fake.url, job: 'whisper', group: 'gpu', token: 'test-token' }) };
}

const checks = backendContract(start, {
  settle: ({ group }) => (group.Healthy = group.Desired),
  countReplicas: ({ group }) => group.Desired,
  hang: ({ faults }) => (faults.hangs = true),
  fail: {
    busy: ({ faults }) => (faults.refusal = [400, 'job scaling blocked due to active deployment']),
    'invalid-options': ({ faults }) => (faults.refusal = [400, 'group count was greater than scaling policy maximum']),
    'permission-denied': ({ faults }) => (faults.refusal = [403, 'Permission denied']),
    'rate-limited': ({ faults }) => (faults.refusal = [429, 'Too many requests']),
    unavailable: ({ stop }) => stop(),
  },
  dispose: ({ stop }) => stop(),
});
for (const { name, run } of checks) test(name, run);

test('refuses a reply over its limit', async () => {
  const { backend, faults, stop } = await start();
  onTestFinished(stop);
  faults.refusal = [500, 'x'.repeat(2 ** 21)];
  const context = { now: 0, signal: new AbortController().signal, emit() {} };
  await expect(backend.scaleTo(3, context)).rejects.toThrow('limit of 1 MiB');
});
