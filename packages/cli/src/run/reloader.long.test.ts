import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { spawnBin, tempFile } from '../cli.fixture.js';
import { readConfig } from '../config/read-config.js';
import { MODEL } from '../model.fixture.js';
import { eventually, replace, startRun, watchRun } from './running.fixture.js';
import { startServices } from './services.fixture.js';

describe('a reload', () => {
  it('switches modes at once, the stricter winning, and disturbs no other workload', async () => {
    const { workload, configure } = await startServices();
    const [a, b] = ['a', 'b'].map((name) => workload(name, { interval: '1d' }));
    const file = configure(a, b);
    const { status, events } = await startRun(file);
    const before = await status('b');

    replace(file, { workloads: [workload('c'), { ...a, mode: 'paused' }, b] });
    await eventually(async () => expect(await status('a')).toMatchObject({ mode: 'paused', outcome: 'paused' }));
    await eventually(async () => expect((await status('c')).outcome).toBe('scaled'));
    expect(await status('b')).toEqual(before);

    replace(file, { mode: 'off', workloads: [{ ...a, mode: 'paused' }, b] });
    await eventually(async () => expect(await status('b')).toMatchObject({ mode: 'off', outcome: 'released' }));
    expect((await status('a')).mode).toBe('paused');
    expect(events('mode-changed').map(({ workload }) => workload)).toEqual(['a', 'b']);
  });

  it('keeps the last good file through an emptied, a bad and a removed one', async () => {
    const { state, workload, configure } = await startServices();
    const a = workload('a', { interval: '1s', scaleUpPerMinute: 6000 });
    const file = configure(a);
    const { get, events } = await startRun(file);
    const edits = [
      [() => writeFileSync(file, ''), 'workloads is required'],
      [() => replace(file, { workloads: [{ ...a, laed: '1m' }] }), 'Did you mean lead?'],
      [() => replace(file, { workloads: [{ ...a, minReplicas: 99 }] }), 'line 1: workloads[0].maxReplicas must be'],
      [() => rmSync(file), 'no such file'],
    ];
    for (const [edit, words] of edits) {
      edit();
      await eventually(() => expect(events('reload-failed').at(-1).message).toContain(words));
    }
    expect(await get('/metrics')).toContain('prescale_config_last_reload_successful 0');
    state.factor = 2;
    await eventually(() => expect(state.replicas.a).toBeGreaterThan(5));

    replace(file, { workloads: [a], server: { port: 0 } });
    await eventually(() => expect(events('restart-needed')).toMatchObject([{ data: { keys: 'server' } }]));
    expect(await get('/metrics')).toContain('prescale_config_last_reload_successful 1');
    expect(await get('/metrics')).toContain('prescale_config_restart_required 1');
  });

  it('H6: lets each workload stand alone, so that a typo in one does not block the switch of another', async () => {
    const { state, workload, configure } = await startServices();
    const [a, b] = ['a', 'b'].map((name) => workload(name, { interval: '1s', scaleUpPerMinute: 6000 }));
    const file = configure(a, b, workload('c', { minReplicas: 99 }));
    const { get, status, events } = await startRun(file);
    expect(events('workload-refused')).toMatchObject([{ workload: 'c' }]);

    replace(file, {
      workloads: [
        { ...a, mode: 'off' },
        { ...b, laed: '1m', maxReplicas: 1 },
      ],
    });
    await eventually(async () => expect((await status('a')).mode).toBe('off'));
    const fault = expect.stringContaining('workloads[1].laed is not an option');
    expect(events('reload-failed')).toMatchObject([{ workload: 'b', message: fault }]);
    expect(JSON.parse(await get('/status')).config.refused).toEqual([{ name: 'b', message: fault }]);
    state.factor = 2;
    await eventually(() => expect(state.replicas.b).toBeGreaterThan(5));
  });

  it('keeps the last good settings of a workload, whatever its fault', async () => {
    const { workload, configure } = await startServices();
    const [a, b] = [workload('a'), workload('b')];
    const file = configure(a, b);
    const previous = await readConfig(file);
    async function reread(...workloads) {
      replace(file, { workloads });
      const { config, refused } = await readConfig(file, { previous, standAlone: true });
      return [config.workloads, refused.map(({ name }) => name)];
    }
    expect(await reread({ ...a, backend: b.backend }, b)).toEqual([[a, b], ['a']]);
    expect(await reread({ ...a, pool: 'absent' }, b)).toEqual([[a, b], ['a']]);
    expect(await reread({ ...a, lead: '${NOT_SET}' }, b)).toEqual([[a, b], ['a']]);
    expect(await reread({ ...a, name: undefined, nmae: 'a' }, b)).toEqual([[b, a], [undefined]]);
    expect(await reread({ ...a, laed: '1m', mode: 'off' }, b)).toEqual([[{ ...a, mode: 'off' }, b], ['a']]);
    expect(await reread(a, b, { ...b, maxReplicas: 1 })).toEqual([[a, b], ['b']]);
  });

  it('waits for the rest of a half-written file that is valid as it stands', async () => {
    const { state, workload } = await startServices();
    const whole = stringify({ workloads: [workload('a', { maxReplicas: 20 })] });
    const file = tempFile('prescale.yaml', whole);
    const { events } = await startRun(file);
    writeFileSync(file, whole.slice(0, -'0\n'.length));
    await sleep(1500);
    expect([events('config-reloaded'), events('reload-failed')]).toEqual([[], []]);
    expect(state.replicas.a).toBe(5);
    await eventually(() => expect(state.replicas.a).toBe(2));
  });

  it("follows the swap of a ConfigMap's link, and never leaves a dry run's shadow", async () => {
    const { requests, workload } = await startServices();
    const first = tempFile('..1/prescale.yaml', JSON.stringify({ workloads: [workload('a')] }));
    const inVolume = (name) => join(dirname(dirname(first)), name);
    const file = inVolume('prescale.yaml');
    const workloads = [workload('a', { mode: 'off' }), workload('b', { mode: 'active' })];
    tempFile('..2/prescale.yaml', JSON.stringify({ mode: 'active', workloads }), file);
    symlinkSync('..1', inVolume('..data'));
    symlinkSync('..data/prescale.yaml', file);
    const { status } = await startRun(file, '--dry-run');

    symlinkSync('..2', inVolume('..data_tmp'));
    renameSync(inVolume('..data_tmp'), inVolume('..data'));
    await eventually(async () => expect((await status('b')).outcome).toBe('shadow'));
    expect((await status('a')).mode).toBe('shadow');
    expect(requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  it('takes up a secret that has rotated in its file', async () => {
    const { requests, source, workload, configure } = await startServices();
    const file = configure(workload('a', { demand: source(35, { headers: { 'X-Key': '${file:key}' } }) }));
    const key = tempFile('key', 'first-key\n', file);
    await startRun(file);
    replace(key, 'second-key\n');
    await eventually(() => expect(requests.map(({ headers }) => headers['x-key'])).toContain('second-key'));
  });

  it('makes a workload anew when its model has changed, and only then', async () => {
    const { workload, configure } = await startServices();
    const file = configure(workload('a', { predictor: { auto: { modelFile: 'model.json' } } }));
    const model = tempFile('model.json', MODEL, file);
    const previous = await readConfig(file);
    const predictorNow = async () => (await readConfig(file, { previous })).scaled.workloads[0].predictor;
    expect(await predictorNow()).toBe(previous.scaled.workloads[0].predictor);
    replace(model, MODEL);
    expect(await predictorNow()).not.toBe(previous.scaled.workloads[0].predictor);
  });

  it('comes on SIGHUP', async () => {
    const { workload, configure, kubeconfig } = await startServices();
    const { child, output } = spawnBin(['run', configure(workload('a')), '--listen=0'], { KUBECONFIG: kubeconfig });
    const { events } = await watchRun(output);
    child.kill('SIGHUP');
    await eventually(() => expect(events('config-reloaded')).toHaveLength(1));
  });
});
