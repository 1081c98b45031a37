import { describe, expect, it, vi } from 'vitest';
import { jsonLines, prescale, start, tempFile } from '../cli.fixture.js';
import { MODEL } from '../model.fixture.js';
import { startServices } from './services.fixture.js';

const eventually = (check) => vi.waitFor(check, 60_000);

describe('run --once', () => {
  it('scales each workload, and prints why', async () => {
    const { state, workload, configure } = await startServices();
    const config = configure(workload('a'), workload('b', { maxReplicas: 3 }));
    const { status, stdout, stderr } = await prescale('run', config, '--once');

    expect(status, stderr).toBe(0);
    expect(state.replicas).toEqual({ a: 5, b: 3 });
    const [a, b] = jsonLines(stdout).sort((x, y) => x.workload.localeCompare(y.workload));
    expect(a).toEqual({
      workload: 'a',
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      mode: 'active',
      desired: 5,
      requested: 2,
      wanted: 5,
      reason: expect.any(String),
      limit: null,
      goal: null,
      demands: { demand: { observed: 35, forecast: expect.closeTo(35, 4), upper: expect.closeTo(35, 4) } },
      members: expect.any(Array),
      outcome: 'scaled',
      accepted: 5,
      why: expect.stringContaining('2 -> 5'),
      errors: [],
    });
    expect(b).toMatchObject({ desired: 3, wanted: 5, limit: 'maxReplicas' });
    expect(jsonLines(stderr)).toContainEqual(expect.objectContaining({ workload: 'a', level: 'info', code: 'scaled' }));
  });

  it('sizes for the largest of several demands, and reads their side signals', async () => {
    const { state, requests, source, workload, configure } = await startServices();
    const demands = {
      gpu: { source: source(7), capacityPerReplica: 1, sides: { latency: source(999) } },
      cpu: { source: source(35), capacityPerReplica: 10 },
    };
    const config = configure(workload('a', { demand: undefined, capacityPerReplica: undefined, demands }));
    expect((await prescale('run', config, '--once')).status).toBe(0);
    expect(state.replicas).toEqual({ a: 10 });
    expect(requests.map(({ url }) => url.searchParams.get('query'))).toContain('999');
  });

  it('forecasts with auto, unless another predictor is named', async () => {
    const { workload, configure } = await startServices();
    const config = configure(workload('a'), workload('b', { predictor: 'lastValue' }));
    const lines = jsonLines((await prescale('run', config, '--once')).stdout);
    const membersOf = (name) => lines.find(({ workload }) => workload === name).members;
    expect(membersOf('a').slice(0, 2)).toEqual([
      { demand: 'demand', name: 'last-value', status: 'active', weight: expect.closeTo(0.25), error: null },
      { demand: 'demand', name: 'bi-lstm', status: 'warming-up', weight: 0, error: null },
    ]);
    expect(membersOf('b')).toEqual([]);
  });

  it("warns of a workload that lacks its model's side signal", async () => {
    const { source, workload, configure } = await startServices();
    const predictor = { auto: { modelFile: 'model.json' } };
    const config = configure(workload('a', { predictor }), workload('b', { predictor, sides: { cpu: source(1) } }));
    tempFile('model.json', MODEL, config);
    const events = jsonLines((await prescale('run', config, '--once')).stderr);
    expect(events.filter(({ code }) => code === 'side-signal-absent')).toMatchObject([
      { workload: 'a', level: 'warning', message: expect.stringContaining('"cpu", which the workload lacks') },
    ]);
  });

  it('writes nothing with --dry-run, whatever the mode', async () => {
    const { requests, workload, configure } = await startServices();
    const config = configure(workload('a'), workload('b', { mode: 'off' }));
    const { stdout } = await prescale('run', config, '--once', '--dry-run');
    expect(jsonLines(stdout)).toMatchObject(Array(2).fill({ mode: 'shadow', outcome: 'shadow', desired: 5 }));
    expect(requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  it.each([
    ['isPrometheusDown', { desired: 2, demands: { demand: { observed: null } } }],
    ['isKubernetesDown', { desired: null, outcome: 'held', why: expect.stringContaining('503') }],
  ])('exits 1 and holds the count when %s', async (fault, expected) => {
    const { state, workload, configure } = await startServices();
    state[fault] = true;
    const { status, stdout } = await prescale('run', configure(workload('a')), '--once');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({ ...expected, errors: [{ code: 'unavailable' }] });
    expect(state.replicas).toEqual({});
  });

  it("finds a relative file in the configuration's folder, and never prints its secret", async () => {
    const { state, requests, source, workload, configure } = await startServices();
    const config = configure(workload('a', { demand: source(35, { bearerTokenFile: 'secrets/token' }) }));
    tempFile('secrets/token', 'hunter2\n', config);
    state.isPrometheusDown = true;
    const { stdout, stderr } = await prescale('run', config, '--once');
    expect(requests.map(({ headers }) => headers.authorization)).toContain('Bearer hunter2');
    expect(stdout + stderr).not.toContain('hunter2');
  });

  it('scales nothing if any workload is misconfigured', async () => {
    const { requests, workload, configure } = await startServices();
    const config = configure(workload('a'), workload('b', { minReplicas: 60 }));
    expect((await prescale('run', config, '--once')).status).toBe(2);
    expect(requests).toEqual([]);
  });
});

describe('run', () => {
  it('prints a decision only when it changes', async () => {
    const { state, requests, workload, configure } = await startServices();
    const { output, stop } = start(
      'run',
      configure(workload('a', { interval: '1s', scaleUpPerMinute: 6000 })),
      '--dry-run',
      '--listen=0',
    );
    await eventually(() =>
      expect(requests.filter(({ url }) => url.pathname.endsWith('/scale')).length).toBeGreaterThan(2),
    );
    expect(jsonLines(output.stdout)).toMatchObject([
      { requested: 2, desired: 5, outcome: 'shadow' },
      { requested: 5, desired: 5, outcome: 'shadow' },
    ]);

    state.factor = 2;
    await eventually(() => expect(jsonLines(output.stdout).at(-1).desired).toBeGreaterThan(5));
    expect((await stop()).status).toBe(0);
  });

  it('lets no workload wait for one that hangs, and stops without calling that a failure', async () => {
    const { state, source, workload, configure } = await startServices();
    const stuck = workload('stuck', { demand: source('0 + 0', { timeout: '10m' }), timeout: '1h' });
    const { output, stop } = start('run', configure(stuck, workload('a')), '--listen=0');
    await eventually(() => expect(output.stdout).not.toBe(''));

    const { status, stdout } = await stop();
    expect(status).toBe(0);
    expect(state.replicas).toEqual({ a: 5 });
    expect(stdout).not.toContain('stuck');
  });
});
