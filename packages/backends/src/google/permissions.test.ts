import { expect, it } from 'vitest';
import { contextAt } from '../shared/context.fixture.js';
import { createGoogleClient } from './client.js';
import { RESOURCE_MANAGER, testPermissions } from './permissions.js';
import { refusal, startGoogleServer } from './server.fixture.js';

const WANTED = ['compute.autoscalers.get', 'compute.autoscalers.update'];

async function ask(answer) {
  const { endpoint, requests } = await startGoogleServer(() => answer);
  const credentials = { getRequestHeaders: () => ({ authorization: 'Bearer fake-token' }) };
  const client = createGoogleClient(RESOURCE_MANAGER, { project: 'demo', endpoint, credentials });
  return { found: await testPermissions(client, 'demo', WANTED, contextAt()), requests };
}

it.each([
  [{ permissions: WANTED }, []],
  [{ permissions: WANTED.slice(0, 1) }, WANTED.slice(1)],
  [{}, WANTED],
])('names each permission that %j leaves out', async (body, missing) => {
  const { found, requests } = await ask({ body });
  expect(found).toMatchObject(missing.map((permission) => ({ level: 'error', data: { permission } })));
  const url = { pathname: '/v1/projects/demo:testIamPermissions' };
  expect(requests).toMatchObject([{ method: 'POST', url, body: { permissions: WANTED } }]);
});

it('gives a note, and no failure, where the API is not enabled', async () => {
  const { found } = await ask(refusal(403, 'accessNotConfigured'));
  expect(found).toMatchObject([{ level: 'info', message: expect.stringContaining(WANTED.join(', ')) }]);
});
