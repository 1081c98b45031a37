import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { leadingTrace } from './traces.fixture.js';
import { train } from './train.js';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
const trace = leadingTrace(2);
const HOST = `
  const { train } = await import('./dist/train.js');
  const trace = { start: 0, stepMs: 300_000, values: Array.from({ length: 600 }, (_, t) => 10 + (t % 7)) };`;
const hostArgs = (code) => ['--input-type=module', '--eval', `${HOST}\n${code}`];
const runHost = async (code, cwd = PACKAGE) =>
  JSON.parse((await promisify(execFile)(process.execPath, hostArgs(code), { cwd, env: {} })).stdout);

function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'prescale-train-'));
  onTestFinished(() => (vi.unstubAllEnvs(), rmSync(folder, { recursive: true })));
  return folder;
}

/** Puts `source` where the child looks for the native binding. */
function installBinding(source) {
  const folder = tempFolder();
  mkdirSync(join(folder, '@tensorflow/tfjs-node-gpu'), { recursive: true });
  writeFileSync(join(folder, '@tensorflow/tfjs-node-gpu/index.js'), source);
  vi.stubEnv('NODE_PATH', folder);
}

/** Makes each training process hold a connection open, which closes when the process ends. */
async function watchChild() {
  const folder = tempFolder();
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const preload = `if (process.send) require('node:net').connect(${server.address().port}, '127.0.0.1');`;
  writeFileSync(join(folder, 'preload.cjs'), preload);
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(join(folder, 'preload.cjs'))}`);
  return { ended: once(server, 'connection').then(([socket]) => once(socket.resume(), 'close')) };
}

describe('the training process', () => {
  it('keeps TensorFlow out of the host', async () => {
    const seen = await runHost(`
      const { auto } = await import('./dist/index.js');
      auto();
      const { backend } = await train({ trace, batches: 10 });
      const { cache } = (await import('node:module')).createRequire(import.meta.url);
      console.log(JSON.stringify({
        backend: backend.name,
        modules: Object.keys(cache).filter((path) => path.includes('tensorflow')),
        globals: Object.keys(globalThis).filter((name) => name.startsWith('_tf')),
        listeners: process.listenerCount('uncaughtException') + process.listenerCount('unhandledRejection'),
      }));`);
    expect(seen).toEqual({ backend: 'wasm', modules: [], globals: [], listeners: 0 });
  });

  it('gives the install command where TensorFlow.js is missing', async () => {
    const folder = tempFolder();
    for (const name of ['dist', 'package.json']) cpSync(join(PACKAGE, name), join(folder, name), { recursive: true });
    mkdirSync(join(folder, 'node_modules/@prescale'), { recursive: true });
    symlinkSync(join(PACKAGE, '../core'), join(folder, 'node_modules/@prescale/core'));
    const code = 'await train({ trace }).catch(({ code, message }) => console.log(JSON.stringify([code, message])));';
    expect(await runHost(code, folder)).toEqual([
      'missing-dependency',
      expect.stringContaining('npm install @tensorflow/tfjs@4 @tensorflow/tfjs-backend-wasm@4'),
    ]);
  });

  it.each([
    ['throws', 'throw new Error("no addon")', 'no addon'],
    ['crashes', 'process.kill(process.pid, "SIGKILL")', 'ended with SIGKILL'],
  ])('falls back to wasm, and says why, when the binding %s', async (_, source, why) => {
    installBinding(source);
    const { backend } = await train({ trace, batches: 10 });
    expect(backend).toEqual({ name: 'wasm', gpu: false, nativeProblem: expect.stringContaining(why) });
  });

  it('is killed when training is cancelled', async () => {
    const { ended } = await watchChild();
    const stopper = new AbortController();
    const onProgress = ({ batch }) => batch === 2 && stopper.abort();
    const training = train({ trace, backend: 'wasm', batches: 1e6, signal: stopper.signal, onProgress });
    await expect(training).rejects.toMatchObject({ code: 'aborted' });
    await expect(ended).resolves.toBeDefined();
    await expect(train({ trace, signal: stopper.signal })).rejects.toMatchObject({ code: 'aborted' });
  });

  it('does not outlive a host that is killed', async () => {
    const { ended } = await watchChild();
    const code = `await train({ trace, backend: 'wasm', batches: 1e6, onProgress: ({ batch }) => batch && console.log() });`;
    const host = spawn(process.execPath, hostArgs(code), { cwd: PACKAGE });
    await once(host.stdout, 'data');
    host.kill('SIGKILL');
    await expect(ended).resolves.toBeDefined();
  });
});
