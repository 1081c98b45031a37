import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { contextAt, everythingIn, failureOf, lapsingContext } from '../shared/context.fixture.js';
import { createGoogleClient } from './client.js';
import { refusal, startGoogleServer } from './server.fixture.js';

const made = vi.hoisted(() => []);
vi.mock('google-auth-library', () => ({
  GoogleAuth: class {
    constructor(options) {
      made.push(options);
    }
    async getRequestHeaders() {
      return new Headers({ authorization: 'Bearer default', 'x-goog-user-project': 'billed' });
    }
  },
}));

const SECRET = 'very-secret-token';
const credentials = { getRequestHeaders: () => ({ authorization: `Bearer ${SECRET}` }) };

async function setUp(answer = { body: {} }, options = { credentials }) {
  const { endpoint, requests } = await startGoogleServer(() => answer);
  const client = createGoogleClient({ title: 'The API', origin: endpoint, basePath: '/v1/' }, options);
  return { client, requests, send: (signal) => client.send({ path: 'thing' }, contextAt(0, signal)) };
}

it('makes default credentials once, on first use, and sends all of their headers', async () => {
  const { send, requests } = await setUp(undefined, {});
  expect(made).toEqual([]);
  await send();
  await send();
  expect(made).toEqual([{ scopes: ['https://www.googleapis.com/auth/cloud-platform'] }]);
  expect(requests[1].headers).toMatchObject({ authorization: 'Bearer default', 'x-goog-user-project': 'billed' });
});

it('sends nothing if ownership lapses while it waits for a token', async () => {
  const context = lapsingContext();
  const slow = { getRequestHeaders: () => (context.lapse(), credentials.getRequestHeaders()) };
  const { client, requests } = await setUp(undefined, { credentials: slow });
  await expect(client.send({ method: 'POST', path: 'thing' }, context)).rejects.toMatchObject({ code: 'aborted' });
  expect(requests).toEqual([]);
});

it('reads the token file for every request, and never quotes it', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'prescale-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const tokenFile = join(folder, 'token');
  const { send, requests } = await setUp(undefined, { tokenFile });
  for (const token of ['one', 'two']) await writeFile(tokenFile, `${token}\n`).then(() => send());
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer one', 'Bearer two']);
  await writeFile(tokenFile, `{\n"key": "${SECRET}"}`);
  const error = await failureOf(send);
  expect(error).toMatchObject({ path: ['tokenFile'] });
  expect(everythingIn(error)).not.toContain(SECRET);
});

it.each([
  ['rate-limited', refusal(403, 'rateLimitExceeded')],
  ['rate-limited', refusal(403, 'quotaExceeded', 'Too many', [{ reason: 'CONCURRENT_OPERATIONS_QUOTA_EXCEEDED' }])],
  ['rate-limited', { status: 429, body: { error: { status: 'RESOURCE_EXHAUSTED' } } }],
  ['quota', refusal(403, 'quotaExceeded')],
  ['conflict', refusal(412, 'conditionNotMet')],
  ['permission-denied', refusal(401, 'authError', `Bearer ${SECRET} has expired`)],
  ['unavailable', { status: 502, body: `<html>${SECRET}</html>` }],
  ['unavailable', 'drop'],
  ['invalid-response', { body: '<html>' }],
  ['invalid-response', { status: 302, headers: { location: '/v1/other' }, body: '' }],
])('reports %s without the token (%#)', async (code, answer) => {
  const error = await failureOf((await setUp(answer)).send);
  expect(error).toMatchObject({ code });
  expect(everythingIn(error)).not.toContain(SECRET);
});

it("names the system's reason for a lost connection", async () => {
  expect((await failureOf((await setUp('drop')).send)).message).toMatch(/could not be reached \([A-Z_]+\)$/);
});

it('passes on the wait that is asked for', async () => {
  const { send } = await setUp({ status: 429, headers: { 'retry-after': '7' }, body: '' });
  expect(await failureOf(send)).toMatchObject({ code: 'rate-limited', retryAfterMs: 7000 });
});

it.each([
  ['permission-denied', undefined],
  ['unavailable', 'ECONNRESET'],
])('reports credentials that fail as %s, without their words', async (expected, code) => {
  const getRequestHeaders = () => Promise.reject(Object.assign(new Error(SECRET), { code }));
  const error = await failureOf((await setUp(undefined, { credentials: { getRequestHeaders } })).send);
  expect(error).toMatchObject({ code: expected });
  expect(everythingIn(error)).not.toContain(SECRET);
});

it('gives up on credentials that hang', async () => {
  const { send } = await setUp(undefined, { credentials: { getRequestHeaders: () => new Promise(() => {}) } });
  const controller = new AbortController();
  const failure = failureOf(() => send(controller.signal));
  controller.abort();
  expect(await failure).toMatchObject({ code: 'aborted' });
});

it('stops at pages that go round in a circle', async () => {
  const { client } = await setUp({ body: { nextPageToken: 'again' } });
  const error = await failureOf(() => client.list({ path: 'things' }, 'items', contextAt(0)));
  expect(error).toMatchObject({ code: 'invalid-response' });
});
