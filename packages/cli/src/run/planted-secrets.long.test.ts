import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { spawnBin, tempFile } from '../cli.fixture.js';
import { eventually, replace, watchRun } from './running.fixture.js';

const MARK = 'PLANTED';
const secret = (name) => `${MARK}x${name}`;
const base64 = (text) => Buffer.from(text).toString('base64');
const IN_BASIC_AUTH = ['inUrl', 'password', 'passwordFile'];

/** One server for every HTTP service. It lets Deployments be read and Events be made, and quotes all else back. */
async function startEcho() {
  const server = await startServer(({ method, url, headers }) => {
    if (url.pathname.includes('/events')) return { status: 201, body: {} };
    const name = /deployments\/(?!refused)([^/]+)/.exec(url.pathname)?.[1];
    const deployment = { metadata: { name, uid: name }, spec: { replicas: 2 }, status: { replicas: 2 } };
    if (name && method === 'GET') return { body: deployment };

    const basic = /^Basic (.*)/.exec(headers.authorization)?.[1] ?? '';
    const { authorization, cookie, 'x-key': key } = headers;
    const parts = [url.pathname, url.search, authorization, atob(basic), key, cookie?.split('=').at(-1)];
    const message = `echo ${parts.filter(Boolean).join(' ')}`;
    const error = url.pathname.includes('/api/v1/query') ? message : { message };
    return { status: 500, body: { kind: 'Status', message, error } };
  });
  onTestFinished(server.stop);
  return server;
}

/** A Redis that refuses each command by quoting it. */
async function startEchoBroker() {
  const heard = [];
  const server = createServer((socket) => {
    socket.on('error', () => {});
    socket.on('data', (data) => (heard.push(`${data}`), socket.write(`-ERR ${`${data}`.replace(/\r\n/g, ' ')}\r\n`)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port: server.address().port, heard };
}

async function plant() {
  const [{ url, requests }, broker] = [await startEcho(), await startEchoBroker()];
  const prometheus = (options) => ({ prometheus: { url, query: 'up', ...options } });
  const google = { project: 'acme', endpoint: url, tokenFile: 'googleToken' };
  const sources = [
    prometheus({ bearerToken: secret('token') }),
    prometheus({ bearerToken: '${TOKEN}' }),
    prometheus({ bearerTokenFile: 'tokenFile' }),
    prometheus({ url: url.replace('//', `//me:${secret('inUrl')}@`) }),
    prometheus({ url: `${url}/?key=${encodeURIComponent(`${secret('inQuery')}+/=`)}` }),
    prometheus({ url: `${url}/\${TENANT}` }),
    prometheus({ basicAuth: { username: 'me', password: secret('password') } }),
    prometheus({ basicAuth: { username: 'me', passwordFile: 'passwordFile' } }),
    prometheus({ headers: { 'X-Key': '${file:header}', Cookie: `a=b; session=${secret('cookie')}` } }),
    { celery: { broker: `redis://:${secret('broker')}@127.0.0.1:${broker.port}` } },
  ];
  const scale = (name) => ({ scale: { namespace: 'ml', kind: 'Deployment', name } });
  const preset = (name) => prometheus({ url: `${url}/\${TENANT}`, query: undefined, preset: name, labels: { a: 'b' } });
  const learning = { capacityPerReplica: undefined, objective: { firstToken: '1s' } };
  const workloads = [
    ...sources.map((demand, i) => ({ demand, backend: scale(`w${i}`) })),
    { demand: sources[0], backend: scale('refused') },
    { demand: sources[0], backend: { mig: { ...google, zone: 'us-central1-a', name: 'workers' } } },
    { demand: preset('vllm'), ...learning, backend: scale('own') },
    { demand: preset('endpoint-picker'), servers: preset('vllm'), ...learning, backend: scale('apart') },
  ].map((keys, i) => ({ name: `w${i}`, capacityPerReplica: 1, minReplicas: 3, maxReplicas: 9, ...keys }));

  const file = tempFile('prescale.yaml', JSON.stringify({ workloads }));
  const inFiles = ['tokenFile', 'passwordFile', 'header', 'googleToken'];
  for (const name of inFiles) tempFile(name, `${secret(name)}\n`, file);
  const kubeconfig = {
    'current-context': 'test',
    clusters: [{ name: 'test', cluster: { server: url, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'test', user: { token: secret('kubeconfig') } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
  };
  const KUBECONFIG = tempFile('kubeconfig', JSON.stringify(kubeconfig));
  const env = { KUBECONFIG, TOKEN: secret('environment'), TENANT: secret('tenant') };

  function expectAllWereSent() {
    const sent = JSON.stringify([requests, broker.heard]);
    const plain = ['token', 'environment', 'inQuery', 'tenant', 'cookie', 'broker', 'kubeconfig', ...inFiles];
    for (const name of plain.filter((one) => !IN_BASIC_AUTH.includes(one))) expect(sent).toContain(secret(name));
    for (const name of IN_BASIC_AUTH) expect(sent).toContain(base64(`me:${secret(name)}`));
  }
  return { file, env, workloads, requests, expectAllWereSent };
}

function expectNoSecretIn(places) {
  const leak = new RegExp(`.{0,150}(${MARK}|${base64(`me:${MARK}`).slice(0, 12)}).{0,30}`, 'gi');
  const leaks = Object.entries(places).flatMap(([place, text]) => (text.match(leak) ?? []).map((at) => [place, at]));
  expect(leaks).toEqual([]);
}

describe('planted secrets, with servers that quote them back', () => {
  it('are in nothing that run shows or stores, also after bad edits', async () => {
    const { file, env, workloads, requests, expectAllWereSent } = await plant();
    const { child, output, finished } = spawnBin(['run', file, '--listen=0'], env);
    const { get, events } = await watchRun(output);
    const recorded = () => requests.flatMap(({ url, body }) => (url.pathname.includes('/events') ? [body] : [])).join();
    await eventually(async () => expect(await get('/readyz')).toBe('ok\n'));
    await eventually(() => expect(recorded()).toContain('${TENANT}'));

    const edited = (keys) => JSON.stringify({ workloads: [{ ...workloads[0], ...keys }] });
    const edits = [
      `workloads:\n  - bearerToken: "${secret('unclosed')}\n`,
      edited({ lead: '${TOKEN}' }),
      edited({ demand: `http://me:${secret('misplaced')}@127.0.0.1` }),
      edited({ predictor: `redis://:${secret('misplaced').repeat(9)}@127.0.0.1` }),
      edited({ demand: { prometheus: { bearerTokn: secret('misspelt') } } }),
      edited({ predictor: { auto: { modelFile: '${TOKEN}' } } }),
    ];
    let statuses = '';
    for (const [i, edit] of edits.entries()) {
      replace(file, edit);
      await eventually(() => expect(events('reload-failed')).toHaveLength(i + 1));
      statuses += await get('/status');
    }
    const metrics = await get('/metrics');
    child.kill('SIGTERM');
    const { stdout, stderr } = await finished;
    const folder = join(dirname(file), 'prescale.state');
    const snapshots = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));

    expectAllWereSent();
    expect(snapshots).toHaveLength(workloads.length);
    for (const text of [stdout, stderr, statuses, recorded()]) expect(text).toContain('echo');
    expectNoSecretIn({ stdout, stderr, statuses, metrics, events: recorded(), snapshots: snapshots.join() });
  });

  it.each([[[]], [['--json']]])('are in nothing that check shows: %j', async (flags) => {
    const { file, env, expectAllWereSent } = await plant();
    const { status, stdout, stderr } = await spawnBin(['check', file, ...flags], env).finished;
    expect(status, stderr).toBe(1);
    expectAllWereSent();
    expect(stdout).toContain('echo');
    expectNoSecretIn({ stdout, stderr });
  });
});
