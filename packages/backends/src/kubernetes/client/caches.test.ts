import { expect, it, onTestFinished, vi } from 'vitest';
import { startServer } from '../../../../../test/programs/server.fixture.js';
import { contextAt } from '../../shared/context.fixture.js';
import { cachesIn } from './caches.js';

it('starts no watch for one reading, and ends one that nobody reads any more', async () => {
  const watches = [];
  const { url, requests, stop } = await startServer(({ url }, response) => {
    if (!url.searchParams.has('watch')) return { body: { items: [], metadata: { resourceVersion: '1' } } };
    watches.push(response);
    response.writeHead(200, { 'Content-Type': 'application/json' }).flushHeaders();
  });
  onTestFinished(stop);
  const caches = cachesIn({ getCurrentCluster: () => ({ server: url }), applyToHTTPSOptions: async () => {} }, 'ml');
  const look = () =>
    caches({ collection: { apiVersion: 'v1', plural: 'pods', namespace: 'ml' }, keep: String }, contextAt());
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());

  expect([await look(), requests]).toEqual([undefined, []]);
  const [expire] = timers.mock.calls.find(([, ms]) => ms === 180_000);
  await vi.waitFor(async () => expect(await look()).toBeDefined(), { timeout: 20_000 });
  expire();
  await vi.waitFor(() => expect(watches.map(({ destroyed }) => destroyed)).toEqual([true]), { timeout: 20_000 });
  expect(await look()).toBeUndefined();
});
