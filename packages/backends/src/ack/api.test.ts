import { expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { lapsingContext } from '../shared/context.fixture.js';
import { createApi } from './api.js';

it('sends nothing if ownership lapses while it waits for keys', async () => {
  const { url, requests, stop } = await startServer(() => ({ body: {} }));
  onTestFinished(stop);
  const context = lapsingContext();
  const getCredential = async () => (context.lapse(), { accessKeyId: 'id', accessKeySecret: 'secret' });
  const api = createApi({ region: 'cn-beijing', endpoint: url, credentials: { getCredential } });
  await expect(api({ action: 'Scale', method: 'POST', path: '/' }, context)).rejects.toMatchObject({ code: 'aborted' });
  expect(requests).toEqual([]);
});
