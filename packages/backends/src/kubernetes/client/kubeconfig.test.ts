import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { kubeconfigText } from '../../../../../test/programs/cluster.fixture.js';
import { createScope } from '../../../../../test/programs/process.fixture.js';
import { everythingIn, failureOf } from '../../shared/context.fixture.js';
import { defaultKubeConfig, loadKubeConfig } from './kubeconfig.js';

let home;
beforeEach(() => void (home = createScope()));
afterEach(() => home.stop());

function write(name: string, text: string) {
  writeFileSync(join(home.folder, name), text);
  return join(home.folder, name);
}
const pointingAt = (port: number) => kubeconfigText({ server: `https://127.0.0.1:${port}` }, {}, `port-${port}`);
const serverFound = async (env) => (await loadKubeConfig(env, home.folder)).getCurrentCluster().server;

it('says how to name a cluster when there is none', async () => {
  await expect(serverFound({})).rejects.toMatchObject({
    code: 'invalid-options',
    message: expect.stringContaining('No Kubernetes cluster was found. Set KUBECONFIG'),
  });
});

it('uses the home folder only when KUBECONFIG is not set', async () => {
  mkdirSync(join(home.folder, '.kube'));
  write('.kube/config', pointingAt(1));
  expect(await serverFound({})).toBe('https://127.0.0.1:1');
  await expect(serverFound({ KUBECONFIG: join(home.folder, 'misspelt') })).rejects.toThrow('names no file');
});

it('takes the context of the first of several files, as kubectl does', async () => {
  const files = [join(home.folder, 'absent'), write('a', pointingAt(1)), write('b', pointingAt(2))];
  expect(await serverFound({ KUBECONFIG: files.join(delimiter) })).toBe('https://127.0.0.1:1');
});

it('shares the default until KUBECONFIG or its file changes', async () => {
  const find = (KUBECONFIG: string) => defaultKubeConfig({ KUBECONFIG }, home.folder);
  const a = write('a', pointingAt(1));
  expect(await find(a)).toBe(await find(a));
  expect((await find(write('a', pointingAt(22)))).getCurrentCluster().server).toBe('https://127.0.0.1:22');
  expect((await find(write('b', pointingAt(3)))).getCurrentCluster().server).toBe('https://127.0.0.1:3');
});

it('names the line of a broken file without quoting it', async () => {
  const KUBECONFIG = write('broken', 'users:\n  - token: hunter2-planted\n bad: indent\n');
  const error = await failureOf(() => serverFound({ KUBECONFIG }));
  expect(error).toMatchObject({ code: 'invalid-input', message: expect.stringContaining('line 3') });
  expect(everythingIn(error)).not.toContain('hunter2');
});
