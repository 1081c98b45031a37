import { once } from 'node:events';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { type Handler, startServer } from '../../../../test/programs/server.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { prometheus, xidFaults } from './index.js';

const MIB = 2 ** 20;
const REFUSED = { code: 'invalid-response', message: expect.stringContaining('more than 8 MiB or 10,000 series') };

async function serve(handle: Handler) {
  const { url, stop } = await startServer(handle);
  onTestFinished(stop);
  return { url, source: prometheus({ url, query: 'vector(1)', aggregate: 'sum', timeout: '1m' }) };
}

function manySeries(count: number) {
  const result = Array.from({ length: count }, (_, i) => ({ metric: { i: `${i}` }, value: [0, '1'] }));
  return { body: { status: 'success', data: { resultType: 'vector', result } } };
}

it.each([10_001, 300_000])('a reply of %i series is refused, whoever asks', async (count) => {
  const reply = { body: JSON.stringify(manySeries(count).body) };
  const { url, source } = await serve(() => reply);
  await expect(source.read(contextAt(0))).rejects.toMatchObject(REFUSED);
  await expect(source.history({ from: 0, to: 0, stepMs: 1000 }, contextAt(0))).rejects.toMatchObject(REFUSED);
  await expect(xidFaults({ url }).faultyCards(contextAt())).rejects.toMatchObject(REFUSED);
});

it('a reply of 10,000 series is read', async () => {
  const { source } = await serve(() => manySeries(10_000));
  expect(await source.read(contextAt(0))).toEqual({ time: 0, value: 10_000 });
});

it.each([200, 500])('a reply that never ends is cut off early, with status %i', async (status) => {
  let [sent, closed] = [0, undefined];
  function* spaces() {
    for (; ; sent += MIB) yield Buffer.alloc(MIB, ' ');
  }
  const { source } = await serve((_, response) => {
    closed = once(response.writeHead(status), 'close');
    pipeline(Readable.from(spaces(), { objectMode: false }), response).catch(() => {});
  });
  await expect(source.read(contextAt(0))).rejects.toMatchObject(REFUSED);
  await closed;
  // The rest of the allowance is for what the sockets hold.
  expect(sent).toBeLessThan(64 * MIB);
});

it('a small reply that unzips to a gigabyte is refused', async () => {
  const zipped = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MIB, ' '))));
  const { source } = await serve((_, response) => {
    response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(zipped);
  });
  await expect(source.read(contextAt(0))).rejects.toMatchObject(REFUSED);
});
