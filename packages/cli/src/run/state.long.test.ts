import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { jsonLines, prescale, refusal, spawnBin, tempFile } from '../cli.fixture.js';
import { eventually, startRun, watchRun } from './running.fixture.js';
import { startServices } from './services.fixture.js';
import { Stop } from './stop.js';

const disk = vi.hoisted(() => ({ isFull: false }));
vi.mock('node:fs/promises', async (importReal) => {
  const real = await importReal();
  // A test cannot mount a disk. This one takes the start of a file, and then answers as a full one does.
  async function open(...args) {
    const handle = await real.open(...args);
    if (!disk.isFull) return handle;
    return Object.assign(handle, {
      async writeFile(bytes) {
        await handle.write(bytes.subarray(0, 10));
        throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
      },
    });
  }
  return { ...real, open };
});

const beside = (file, ...names) => join(dirname(file), ...names);
const configWith = (keys) => tempFile('prescale.yaml', JSON.stringify(keys));
const inCluster = {
  store: { clusterStore: { namespace: 'ml', name: 'prescale' } },
  ownership: { leases: { namespace: 'ml', name: 'prescale' } },
};

describe('state', () => {
  it("goes beside the configuration, to the file's store, or to --state", async () => {
    const { workload, configure } = await startServices();
    const plain = configure(workload('a'));
    const chosen = configWith({ store: { fileStore: { folder: 'kept' } }, workloads: [workload('a')] });
    await prescale('run', plain, '--once');
    await prescale('run', chosen, '--once', '--state', beside(chosen, 'flag'));
    expect(readdirSync(beside(plain, 'prescale.state'))).toEqual(['a.snapshot']);
    expect(readdirSync(beside(chosen)).sort()).toEqual(['flag', 'prescale.yaml']);
    await prescale('run', chosen, '--once');
    expect(readdirSync(beside(chosen, 'kept'))).toEqual(['a.snapshot']);
  });

  it('is given up with one warning if the default folder cannot be written', async () => {
    const { state, workload, configure } = await startServices();
    const file = configure(workload('a'), workload('b'));
    tempFile('prescale.state', '', file);
    const { status, stderr } = await prescale('run', file, '--once');
    expect([status, state.replicas]).toEqual([0, { a: 5, b: 5 }]);
    expect(jsonLines(stderr).filter(({ message }) => message.includes('prescale.state'))).toMatchObject([
      { level: 'warning', code: 'state-not-saved', message: expect.stringContaining('--state') },
    ]);
  });

  it('reports a full disk, keeps the last snapshot, goes on scaling, and saves again once there is room', async () => {
    const { state, workload, configure } = await startServices();
    const file = configure(workload('a', { interval: '1s', saveEvery: '0s', scaleUpPerMinute: 6000 }));
    const snapshot = beside(file, 'prescale.state', 'a.snapshot');
    await prescale('run', file, '--once');
    const before = readFileSync(snapshot);
    disk.isFull = true;
    onTestFinished(() => void (disk.isFull = false));

    const { events, get, stop } = await startRun(file);
    await eventually(() => expect(events('save-failed')[0].message).toContain('the disk is full'));
    state.factor = 2;
    await eventually(() => expect(state.replicas.a).toBeGreaterThan(5));
    expect(await get('/metrics')).toMatch(/code="save-failed"} [1-9]/);
    expect(readFileSync(snapshot)).toEqual(before);

    disk.isFull = false;
    expect((await stop()).status).toBe(0);
    expect(readFileSync(snapshot)).not.toEqual(before);
    expect(readdirSync(dirname(snapshot))).toEqual(['a.snapshot']);
  });

  it('is left alone by a dry run, as are the Leases', async () => {
    const { requests, workload } = await startServices();
    const file = configWith({ ...inCluster, workloads: [workload('a')] });
    expect(await refusal('run', file, '--once')).toContain('line 1: ownership cannot be used with --once');
    expect((await prescale('run', file, '--once', '--dry-run', '--state', beside(file, 'flag'))).status).toBe(0);
    const { stdout } = await (await startRun(file, '--dry-run')).stop();

    expect(jsonLines(stdout)).toMatchObject([{ outcome: 'shadow' }]);
    expect(requests.filter(({ method, url }) => method !== 'GET' || /leases|configmaps/.test(url))).toEqual([]);
    expect(existsSync(beside(file, 'flag'))).toBe(false);
  });
});

describe('a stop', () => {
  it('exits 0 though the source and the store hang', async () => {
    const { state, requests, source, workload, kubeconfig } = await startServices();
    state.hangsOn = /configmaps/;
    const stuck = workload('a', { demand: source('0 + 0', { timeout: '10m' }), timeout: '1h' });
    const file = configWith({ store: inCluster.store, workloads: [stuck] });
    const { child, output, finished } = spawnBin(['run', file, '--listen=0'], { KUBECONFIG: kubeconfig });
    const { url } = await watchRun(output);
    await eventually(() => expect(requests.map(({ url }) => url.pathname).join()).toContain('configmaps'));
    child.kill('SIGTERM');
    await eventually(async () => expect(await (await fetch(`${url}/readyz`)).text()).toBe('stopping\n'));
    expect((await finished).status).toBe(0);
  });

  it('waits while saves are ending, and fails the rest soon after the last', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const stop = new Stop(AbortSignal.abort());
    const store = stop.bound({ save: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) });
    const saves = Promise.allSettled([2000, 4000, 6000, 10_000].map((ms) => store.save(ms)));
    await vi.advanceTimersByTimeAsync(12_000);
    expect((await saves).map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'fulfilled', 'rejected']);
    await stop.overdue;
  });
});
