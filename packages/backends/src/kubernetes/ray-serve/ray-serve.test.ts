import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../../../../test/programs/server.fixture.js';
import { contextAt, lapsingContext } from '../../shared/context.fixture.js';
import { rayServe } from '../index.js';

async function start(isEnabled = true, options = {}) {
  const deployment = {
    target_num_replicas: 2,
    replicas: ['RUNNING', 'STARTING', 'STOPPING'].map((state) => ({ state })),
  };
  const applications = { llm: { external_scaler_enabled: isEnabled, deployments: { 'LLM:a/b': deployment } } };
  const { url, requests, stop } = await startServer(({ url, body }) => {
    if (url.pathname === '/api/serve/applications/') return { body: { applications } };
    if (url.pathname !== '/api/v1/applications/llm/deployments/LLM%3Aa%2Fb/scale') return { status: 404 };
    if (!isEnabled) return { status: 412 };
    Object.assign(deployment, JSON.parse(body));
    return { body: {} };
  });
  onTestFinished(stop);
  return { requests, backend: rayServe({ url, application: 'llm', deployment: 'LLM:a/b', ...options }) };
}

it('sets the count, and counts the replicas that run', async () => {
  const { backend } = await start();
  expect(await backend.check(contextAt())).toEqual([]);
  expect(await backend.scaleTo(4, contextAt())).toEqual({ accepted: 4 });
  expect(await backend.observe(contextAt())).toEqual({ requested: 4, desired: 4, ready: 1, starting: 3 });
});

it('names the flag that Ray needs', async () => {
  const { backend } = await start(false);
  const message = expect.stringContaining('external_scaler_enabled: true');
  expect(await backend.check(contextAt())).toMatchObject([{ level: 'error', message }]);
  await expect(backend.scaleTo(4, contextAt())).rejects.toMatchObject({ code: 'unsupported-target', message });
});

it.each([
  [{ application: 'lm' }, 'no application lm. It has: llm'],
  [{ deployment: 'LLM' }, 'It has: LLM:a/b'],
])('names what there is in place of %j', async (options, message) => {
  await expect((await start(true, options)).backend.observe(contextAt())).rejects.toThrow(message);
});

it('writes nothing once ownership has lapsed', async () => {
  const [{ backend, requests }, context] = [await start(), lapsingContext()];
  context.lapse();
  await expect(backend.scaleTo(4, context)).rejects.toMatchObject({ code: 'aborted' });
  expect(requests).toEqual([]);
});
