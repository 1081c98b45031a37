import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { backendContract, fakeBackend } from '../index.js';
import { never } from './mistakes.fixture.js';

const runFirst = (create, options?) => backendContract(create, options)[0].run();
const withObserve = (observe) => ({ ...fakeBackend(), observe });

it.each([
  [fakeBackend(), {}, 'backendContract.create must be a function'],
  [undefined, {}, 'backendContract.create must be a function'],
  [fakeBackend, { setle() {} }, /setle.*settle/],
  [fakeBackend, { hang: true }, 'backendContract.hang must be a function'],
  [fakeBackend, { fail: { quota: true } }, 'fail.quota must be a function'],
  [fakeBackend, { fail: { quota: undefined } }, 'fail.quota must be a function'],
  [fakeBackend, { timeout: 5000 }, 'backendContract.timeout must be a duration'],
])('refuses bad arguments at once: %#', (create, options, message) => {
  expect(() => backendContract(create, options)).toThrow(message);
});

it('makes nothing until a check runs, and then a plugin for each', async () => {
  const create = vi.fn(() => fakeBackend());
  const checks = backendContract(create);
  expect(create).not.toHaveBeenCalled();
  for (const { run } of checks) await run();
  expect(create).toHaveBeenCalledTimes(checks.length);
});

it('tries a wrapper, and not the backend inside it', async () => {
  const wrapper = { ...withObserve(async () => ({})), backend: fakeBackend() };
  await expect(runFirst(() => wrapper)).rejects.toThrow('undefined for requested');
});

it.each([
  ['passes', fakeBackend(), undefined],
  ['fails', withObserve(() => Promise.reject(new Error('Broken'))), 'observe failed: Broken'],
  ['runs out of time', withObserve(never), 'After 300ms the check was still waiting for observe'],
  ['gets no backend', {}, 'must be a backend, or hold one as "backend"'],
])('cleans up once after a check that %s', async (_, backend, failure) => {
  const dispose = vi.fn();
  const message = await runFirst(() => ({ backend }), { dispose, timeout: '300ms' }).catch((error) => error.message);
  expect(message).toEqual(failure && expect.stringContaining(failure));
  expect(dispose.mock.calls).toEqual([[{ backend }]]);
});

it('aborts the call that it gives up on', async () => {
  let signal;
  const backend = withObserve((context) => ((signal = context.signal), never()));
  await expect(runFirst(() => backend, { timeout: '20ms' })).rejects.toThrow('waiting');
  expect(signal.aborted).toBe(true);
});

it('cleans up a plugin that is made too late, and never calls it', async () => {
  const [backend, dispose, made] = [fakeBackend(), vi.fn(), vi.fn()];
  const create = () => new Promise((resolve) => made.mockImplementation(() => resolve(backend)));
  await expect(runFirst(create, { dispose, timeout: '20ms' })).rejects.toThrow('the function that makes the backend');
  made();
  await sleep(0);
  expect([dispose.mock.calls, backend.calls]).toEqual([[[backend]], []]);
});

it("reports a clean-up that hangs, but not in place of the check's own failure", async () => {
  const options = { dispose: never, timeout: '300ms' };
  await expect(runFirst(fakeBackend, options)).rejects.toThrow('waiting for dispose');
  await expect(runFirst(() => withObserve(async () => ({})), options)).rejects.toThrow('for requested');
});
