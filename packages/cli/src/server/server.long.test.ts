import { describe, expect, it, onTestFinished } from 'vitest';
import { Subject } from 'rxjs';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { prescale, refusal } from '../cli.fixture.js';
import { parseListen } from '../run/listen-flag.js';
import { eventually, replace, startRun } from '../run/running.fixture.js';
import { startServices } from '../run/services.fixture.js';
import { DEFAULT_ADDRESS } from '../config/address.js';
import { Health } from './health.js';
import { formatMetrics } from './metrics.js';
import { serve } from './serve.js';
import { Tally } from './tally.js';

const A = 'workload="a",kind="workload"';

describe('the server', () => {
  it('shows each count and its reason, and drops a workload that is removed', async () => {
    const { workload, configure } = await startServices();
    const a = workload('a', { maxReplicas: 3 });
    const file = configure(a, { ...workload('b'), name: 'team/b 100%' });
    const { get, status } = await startRun(file);

    expect((await get('/metrics')).split('\n')).toEqual(
      expect.arrayContaining([
        `prescale_owned{${A}} 1`,
        `prescale_mode{${A},mode="active"} 1`,
        `prescale_mode{${A},mode="off"} 0`,
        `prescale_demand{${A},demand="demand"} 35`,
        `prescale_wanted_replicas{${A}} 5`,
        `prescale_desired_replicas{${A}} 3`,
        `prescale_binding_limit{${A},limit="maxReplicas"} 1`,
        `prescale_lead_seconds{${A}} 600`,
        `prescale_bursts_total{${A}} 0`,
        `prescale_failures_total{${A},code="write-failed"} 0`,
        'prescale_config_last_reload_successful 1',
      ]),
    );
    expect(await status('a')).toMatchObject({ mode: 'active', why: expect.stringContaining('bound by maxReplicas') });
    expect(await status('team/b 100%')).toMatchObject({ decision: { desired: 5 } });
    expect(JSON.parse(await get('/status')).workloads).toHaveLength(2);

    replace(file, { workloads: [a] });
    await eventually(async () => expect(await get('/metrics')).not.toContain('team/b'));
  });

  it('stays healthy while all outside fails, counts each failure, logs few, and shows no 0 for the unknown', async () => {
    const { state, workload, configure } = await startServices();
    state.isPrometheusDown = state.isKubernetesDown = true;
    const { get, events } = await startRun(configure(workload('a', { interval: '1s' })));
    await eventually(async () => expect(await get('/metrics')).toMatch(/code="source-failed"} ([5-9]|\d\d)/));

    expect(events('source-failed')).toHaveLength(3);
    expect(await get('/healthz')).toBe('ok\n');
    expect(await get('/metrics')).toContain(`prescale_demand_missing{${A},demand="demand"} 1`);
    expect(await get('/metrics')).not.toMatch(/^prescale_(demand|forecast|\w+_replicas|measured_lead_seconds)\{/m);
  });

  it('listens on loopback, answers only GET and HEAD, and closes at a stop', async () => {
    const { workload, configure } = await startServices();
    const { url, stop } = await startRun(configure(workload('a')), '--listen', '0');
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:[1-9]/);
    const statusOf = async (path, method) => (await fetch(url + path, { method })).status;
    expect(await statusOf('/metrics?x=1', 'HEAD')).toBe(200);
    for (const method of ['POST', 'PUT', 'DELETE']) expect(await statusOf('/status/a', method)).toBe(405);
    for (const path of ['/page', '/status/b', '/status/%zz']) expect(await statusOf(path, 'GET')).toBe(404);
    await stop();
    await expect(fetch(url)).rejects.toThrow();
  });

  it('fails before it scales if a chosen port is taken, and only warns if the default one is', async () => {
    const { requests, workload, configure } = await startServices();
    const { port, stop } = await startServer(() => ({}));
    const usual = DEFAULT_ADDRESS.port;
    onTestFinished(() => void (stop(), (DEFAULT_ADDRESS.port = usual)));
    expect(await prescale('run', configure(workload('a')), '--listen', `127.0.0.1:${port}`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: Cannot listen on 127.0.0.1:\d+: the port is taken.*--listen/),
    });
    expect(requests).toEqual([]);

    DEFAULT_ADDRESS.port = port;
    const notices = [];
    await serve({}, undefined, (notice) => notices.push(notice));
    expect(notices).toMatchObject([{ level: 'warning', code: 'not-listening' }]);
  });

  it('reads --listen', async () => {
    expect(['[::1]:80', 'localhost:0', ':80'].map(parseListen)).toEqual([
      { host: '::1', port: 80 },
      { host: 'localhost', port: 0 },
      { port: 80 },
    ]);
    for (const text of ['', 'localhost', '::1:80', 'a:65536', 'http://a:80']) {
      expect(await refusal('run', 'a.yaml', '--listen', text)).toContain('--listen must be HOST:PORT');
    }
  });
});

describe('a workload that changes hands', () => {
  function setUp() {
    const loop = { name: 'a', kind: 'workload', mode: 'active', owned: true, last: undefined };
    const controller = { frames$: new Subject(), events$: new Subject(), status: () => [loop] };
    return { loop, controller };
  }

  it('leaves no series but prescale_owned', async () => {
    const { loop, controller } = setUp();
    const text = await formatMetrics([{ ...loop, owned: false }], new Tally(controller), {
      loadedAt: 0,
      needsRestart: [],
    });
    expect(text.match(/^.*workload=.*$/gm)).toEqual([`prescale_owned{${A}} 0`]);
  });

  it('is unhealthy only while it is here and has stopped ticking', () => {
    const { loop, controller } = setUp();
    let minutes = 0;
    const health = new Health(
      controller,
      () => ({ workloads: [loop] }),
      () => minutes * 60_000,
    );
    const stalledAt = (time) => ((minutes = time), health.stalled());
    expect([health.isReady(), stalledAt(0), stalledAt(13)]).toEqual([false, [], ['a']]);

    loop.last = {};
    controller.frames$.next({ loop });
    expect([health.isReady(), stalledAt(24), stalledAt(26)]).toEqual([true, [], ['a']]);
    Object.assign(loop, { owned: false, last: undefined });
    expect(stalledAt(100)).toEqual([]);
    loop.owned = true;
    expect([health.isReady(), stalledAt(200)]).toEqual([true, []]);
  });
});
