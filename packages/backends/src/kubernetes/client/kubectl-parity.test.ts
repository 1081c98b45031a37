import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { kubeconfigText } from '../../../../../test/programs/cluster.fixture.js';
import { createCertificate, createScope, describeWith } from '../../../../../test/programs/process.fixture.js';
import { startServer } from '../../../../../test/programs/server.fixture.js';
import { contextAt } from '../../shared/context.fixture.js';
import { createApi } from './api.js';
import { loadKubeConfig } from './kubeconfig.js';
import { proxyFor } from './proxy.js';

const OK = () => ({ body: { metadata: {} } });
const EXEC = 'client.authentication.k8s.io/v1';

describeWith(['openssl'], 'H2: a kubeconfig that kubectl can use', () => {
  let scope, tls, server, cluster;
  beforeAll(async () => {
    scope = createScope();
    tls = createCertificate(scope.folder, 'api.cluster.test');
    server = await startServer(OK, tls);
    cluster = { server: server.url, 'certificate-authority': tls.certFile };
  });
  afterAll(() => Promise.all([server.stop(), scope.stop()]));

  function write(name: string, text: string) {
    writeFileSync(join(scope.folder, name), text, { mode: 0o700 });
    return join(scope.folder, name);
  }
  async function headersSent(text: string, env = {}, to = server) {
    const KUBECONFIG = [write('empty', ''), write('config', text)].join(delimiter);
    const api = createApi(await loadKubeConfig({ KUBECONFIG, ...env }));
    await api.get({ apiVersion: 'v1', plural: 'nodes', name: 'a' }, contextAt());
    return to.requests.at(-1).headers;
  }

  it('with a tokenFile beside it', async () => {
    write('token', 'from-the-file\n');
    const { authorization } = await headersSent(kubeconfigText(cluster, { token: 'older', tokenFile: 'token' }));
    expect(authorization).toBe('Bearer from-the-file');
  });

  it('with a plugin by a relative path, which reads KUBERNETES_EXEC_INFO', async () => {
    mkdirSync(join(scope.folder, 'bin'));
    const script = 'console.log(JSON.stringify({ status: { token: btoa(process.env.KUBERNETES_EXEC_INFO) } }))';
    write('bin/sign-in', `#!${process.execPath}\n${script}`);
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'gpus' } }];
    const exec = { apiVersion: EXEC, command: './bin/sign-in', provideClusterInfo: true, env: null };
    const { authorization } = await headersSent(kubeconfigText({ ...cluster, extensions }, { exec }));
    const authority = readFileSync(tls.certFile, 'base64');
    const told = { server: server.url, 'certificate-authority-data': authority, config: { audience: 'gpus' } };
    const info = { apiVersion: EXEC, kind: 'ExecCredential', spec: { interactive: false, cluster: told } };
    expect(JSON.parse(atob(authorization.split(' ')[1]))).toEqual(info);
  });

  it('that impersonates', async () => {
    const headers = await headersSent(kubeconfigText(cluster, { as: 'ann', 'as-groups': ['a', 'b'], 'as-uid': '7' }));
    expect(headers).toMatchObject({ 'impersonate-user': 'ann', 'impersonate-group': 'a, b', 'impersonate-uid': '7' });
  });

  it('with no user, and an unfinished entry that it does not use', async () => {
    const config = JSON.parse(kubeconfigText(cluster, {}));
    const clusters = [{ name: 'draft', cluster: {} }, ...config.clusters];
    expect(await headersSent(JSON.stringify({ ...config, clusters, users: null }))).not.toHaveProperty('authorization');
  });

  it('behind HTTPS_PROXY', async () => {
    const tunnels = [];
    const proxy = createServer().on('connect', (request, client) => {
      tunnels.push(request.url);
      client.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(connect(server.port, '127.0.0.1').on('error', () => {})).pipe(client);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const text = kubeconfigText({ ...cluster, server: 'https://api.cluster.test' }, { token: 'abc' });
    const { authorization } = await headersSent(text, { HTTPS_PROXY: `127.0.0.1:${proxy.address().port}` });
    expect([tunnels, authorization]).toEqual([['api.cluster.test:443'], 'Bearer abc']);
  });

  it('for the plain server of kubectl proxy, which is sent no token', async () => {
    const plain = await startServer(OK);
    onTestFinished(plain.stop);
    const headers = await headersSent(kubeconfigText({ server: plain.url }, { token: 'abc' }), {}, plain);
    expect(headers).not.toHaveProperty('authorization');
  });
});

it.each([
  ['https://api.a.test', '', true],
  ['http://api.a.test', '', false],
  ['https://localhost:6443', '', false],
  ['https://127.0.0.2', '', false],
  ['https://[::1]', '', false],
  ['https://api.a.test', '*', false],
  ['https://api.a.test', 'b.test, A.test', false],
  ['https://a.test', '.a.test', true],
  ['https://data.test', 'a.test', true],
  ['https://a.test', 'a.test:443', false],
  ['https://a.test:6443', 'a.test:443', true],
  ['https://10.1.2.3', '10.0.0.0/8', false],
  ['https://10.1.2.3', '10.0.0.0/99,2.3', true],
])('%s with NO_PROXY=%s takes the proxy: %s', (url, no_proxy, expected) => {
  expect(proxyFor(new URL(url), { HTTPS_PROXY: 'http://proxy.test', no_proxy }) !== undefined).toBe(expected);
});
