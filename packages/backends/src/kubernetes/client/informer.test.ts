import { expect, it, onTestFinished, vi } from 'vitest';
import { startServer } from '../../../../../test/programs/server.fixture.js';
import { openInformer } from './informer.js';

const pod = (name, resourceVersion = '1') => ({ metadata: { name, namespace: 'ml', resourceVersion }, spec: {} });
const followed = {
  collection: { apiVersion: 'v1', plural: 'pods', namespace: 'ml' },
  keep: ({ metadata }) => `${metadata.name}@${metadata.resourceVersion}`,
};
const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
const never = new AbortController().signal;

async function serve() {
  const state = { items: [pod('a')], refusal: undefined };
  const watches = [];
  const { url, requests, stop } = await startServer(({ url }, response) => {
    if (!url.searchParams.has('watch')) return { body: { items: state.items, metadata: { resourceVersion: '1' } } };
    if (state.refusal) return { status: state.refusal };
    watches.push(response);
    response.writeHead(200, { 'Content-Type': 'application/json' }).flushHeaders();
  });
  onTestFinished(stop);
  const config = { getCurrentCluster: () => ({ server: url }), applyToHTTPSOptions: async () => {} };
  async function open(listener?) {
    const informer = await openInformer(config, followed, listener);
    onTestFinished(informer.stop);
    return informer;
  }
  const send = (type, object) => watches.at(-1).write(`${JSON.stringify({ type, object })}\n`);
  return { state, watches, requests, open, send };
}

it('shares one list and watch, which holds no process and ends with its last user', async () => {
  const { open, send, requests, watches } = await serve();
  const held = () => process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap').length;
  const [changes, before] = [[], held()];
  const first = await open();
  await first.ready(never);
  const second = await open({ onChange: (...change) => changes.push(change.join()) });
  // Those that count are the server's ends.
  expect(held() - before).toBe(2);
  first.stop();
  send('MODIFIED', pod('a', '2'));
  send('ADDED', pod('b', '3'));
  send('DELETED', pod('a', '4'));
  await soon(() => expect(changes).toEqual(['a@1,', 'a@2,a@1', 'b@3,', ',a@2']));
  expect([second.list(), second.get('b'), requests.length]).toEqual([['b@3'], 'b@3', 2]);
  second.stop();
  await soon(() => expect(watches[0].destroyed).toBe(true));
});

it.each([
  ['breaks', ({ watches }) => watches[0].destroy()],
  ['has expired', ({ send }) => send('ERROR', { kind: 'Status', code: 410 })],
  ['sends nonsense', ({ send }) => send('ADDED', {})],
])('is not live once its watch %s, and lists again', async (_, harm) => {
  const server = await serve();
  const informer = await server.open();
  await informer.ready(never);
  server.state.items = [pod('b')];
  harm(server);
  await soon(() => expect(informer.isLive()).toBe(false));
  await soon(() => expect([informer.isLive(), informer.list()]).toEqual([true, ['b@1']]));
});

it('opens a silent watch anew, from the last bookmark', async () => {
  const { open, send, requests } = await serve();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const informer = await open();
  await informer.ready(never);
  send('ADDED', pod('b', '6'));
  send('BOOKMARK', { metadata: { resourceVersion: '7' } });
  await soon(() => expect(informer.get('b')).toBeDefined());
  await vi.advanceTimersByTimeAsync(66_000);
  vi.useRealTimers();
  await soon(() =>
    expect(requests.map(({ url }) => url.searchParams.get('resourceVersion'))).toEqual([null, '1', '7']),
  );
});

it('names the right that a watch lacks', async () => {
  const { open, state } = await serve();
  state.refusal = 403;
  await expect((await open()).ready(never)).rejects.toThrow('Not allowed to watch pods');
});
