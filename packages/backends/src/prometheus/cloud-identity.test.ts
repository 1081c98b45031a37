import { createHash, createHmac } from 'node:crypto';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { contextAt, everythingIn, failureOf } from '../shared/context.fixture.js';
import { cloudIn } from './connection-options.js';
import { prometheus } from './index.js';

const [NOW, HOUR] = [Date.UTC(2026, 2, 2, 6), 3_600_000];
const SECRET = 'hunter2-planted';
const KEYS = { accessKeyId: 'AKIDEXAMPLE', secretAccessKey: 'a-secret-key', sessionToken: SECRET };
const CREDENTIALS = {
  google: (give) => ({ getRequestHeaders: async () => ({ authorization: `Bearer ${await give()}` }) }),
  aws: (give) => async () => ({ ...KEYS, sessionToken: await give() }),
  azure: (give) => ({ getToken: async (scope) => ({ token: await give(scope), expiresOnTimestamp: NOW + HOUR }) }),
};

async function sourceOn(cloud, give = async () => SECRET, handle = undefined) {
  const result = [{ metric: {}, value: [NOW / 1000, '80'] }];
  const server = await startServer(
    handle ?? (() => ({ body: { status: 'success', data: { resultType: 'vector', result } } })),
  );
  onTestFinished(server.stop);
  const identity = { cloud, credentials: CREDENTIALS[cloud](give), region: cloud === 'aws' ? 'eu-west-1' : undefined };
  const options = { url: `${server.url}/workspaces/ws-1`, query: 'vector(40) + vector(40)', ...identity };
  return { ...server, options, read: (now = NOW) => prometheus(options).read(contextAt(now)) };
}

/** Signature Version 4 of what arrived, worked out apart from the signer. */
function signatureOf({ method, url, headers, body }, names) {
  const hash = (text) => createHash('sha256').update(text).digest('hex');
  const lines = names.split(';').map((name) => `${name}:${headers[name]}\n`);
  const canonical = [method, url.pathname, url.search.slice(1), lines.join(''), names, hash(body)].join('\n');
  const scope = [headers['x-amz-date'].slice(0, 8), 'eu-west-1', 'aps', 'aws4_request'];
  const text = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope.join('/'), hash(canonical)].join('\n');
  return [...scope, text]
    .reduce((key, part) => createHmac('sha256', key).update(part).digest(), `AWS4${KEYS.secretAccessKey}`)
    .toString('hex');
}

it.each([
  ['https://monitoring.googleapis.com/v1/projects/acme/location/global/prometheus', {}, 'google'],
  ['https://aps-workspaces.us-east-1.amazonaws.com/workspaces/ws-1', {}, 'aws'],
  ['https://vpce-1-a.aps-workspaces.us-east-1.vpce.amazonaws.com/workspaces/ws-1', {}, 'aws'],
  ['https://acme-1.eastus.prometheus.monitor.azure.us', {}, 'azure'],
  ['https://monitoring.googleapis.com/v1', { bearerTokenFile: 'token' }, undefined],
  ['http://monitoring.googleapis.com/v1', {}, undefined],
  ['https://monitoring.googleapis.com.example/v1', {}, undefined],
  ['https://aps-workspaces.us-east-1.amazonaws.com.example', {}, undefined],
])('takes %s with %j for the cloud %s', (url, more, cloud) => expect(cloudIn({ url, ...more })).toBe(cloud));

it.each([
  [{ cloud: 'aws' }, 'region is required'],
  [{ cloud: 'azure', region: 'us-east-1' }, 'region is only for the cloud aws'],
  [{ cloud: 'google', bearerToken: 'x' }, 'cloud and bearerToken both hold credentials'],
  [{ cloud: 'azure', credentials: {} }, 'must be an object with getToken()'],
  [{ credentials: async () => KEYS }, 'Give cloud too'],
])('refuses %j', (more, message) => {
  expect(() => prometheus({ url: 'http://127.0.0.1:1', query: 'up', ...more })).toThrow(message);
});

it('signs what it sends to AWS', async () => {
  const { read, requests } = await sourceOn('aws');
  expect(await read()).toMatchObject({ value: 80 });
  for (const request of requests) {
    const [, names, signature] = /SignedHeaders=(.*), Signature=(.*)/.exec(request.headers.authorization);
    expect([signature, request.headers['x-amz-security-token']]).toEqual([signatureOf(request, names), SECRET]);
    expect(new URLSearchParams(request.body).get('query')).toContain('vector(40) + vector(40)');
  }
});

it("asks Azure for one token for all sources, and for another before that one's end", async () => {
  const scopes = [];
  const { read, requests } = await sourceOn('azure', async (scope) => `token-${scopes.push(scope)}`);
  await Promise.all([read(), read(NOW + 1000)]);
  await read(NOW + HOUR - 60_000);
  expect(scopes).toEqual(Array(2).fill('https://prometheus.monitor.azure.com/.default'));
  expect([requests[0], requests.at(-1)].map(({ headers }) => headers.authorization)).toEqual([
    'Bearer token-1',
    'Bearer token-2',
  ]);
});

describe.each(Object.keys(CREDENTIALS))('with the credentials of %s', (cloud) => {
  it('is let in, and shows no token that a refusal quotes', async () => {
    const quoting = ({ headers }) => ({ status: 403, body: { status: 'error', error: JSON.stringify(headers) } });
    const { read, requests } = await sourceOn(cloud, undefined, quoting);
    const failure = await failureOf(read);
    expect([failure.code, JSON.stringify(requests[0].headers)]).toEqual([
      'permission-denied',
      expect.stringContaining(SECRET),
    ]);
    expect(everythingIn(failure)).not.toContain(SECRET);
  });

  it('sends nothing while there are none, keeps their error to itself, and goes on when they are back', async () => {
    let isBack = false;
    const { read, requests } = await sourceOn(cloud, async () =>
      isBack ? 'token' : Promise.reject(new Error(SECRET)),
    );
    const failure = await failureOf(read);
    expect([failure.code, requests]).toEqual(['permission-denied', []]);
    expect(everythingIn(failure)).not.toContain(SECRET);
    isBack = true;
    expect(await read()).toMatchObject({ value: 80 });
  });

  it('gives up on a token that never comes', async () => {
    const { options } = await sourceOn(cloud, () => new Promise(() => {}));
    await expect(prometheus({ ...options, timeout: '50ms' }).read(contextAt(NOW))).rejects.toMatchObject({
      code: 'timeout',
    });
  });
});
