import { once } from 'node:events';
import { connect } from 'node:http2';
import { MINUTE_MS } from '@prescale/core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { contextAt, failureOf } from '../shared/context.fixture.js';
import { connectAsKeda } from './client.fixture.js';
import { keda, serveKeda } from './index.js';
import { OURS, start } from './rig.fixture.js';

describe('the contract', () => {
  it('gives the count against a target of 1, in both number fields, and writes nothing', async () => {
    const { client, ticks, api } = await start({ replicas: 2 });
    const spec = { metricName: 'prescale-replicas', targetSize: 1, targetSizeFloat: 1 };
    expect(await client.spec()).toEqual({ metricSpecs: [spec] });
    await ticks();
    expect(await client.metrics()).toEqual({
      metricValues: [{ metricName: 'asked', metricValue: 5, metricValueFloat: 5 }],
    });
    expect(await client.isActive()).toBe(true);
    expect(new Set(api.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
  });

  it('pushes each waking, never an end of activity, and ends the stream on a stop', async () => {
    const { client, ticks, world, server } = await start({ replicas: 5, minReplicas: 0, idleAfter: '5m' });
    await ticks();
    const pushed = client.stream();
    await vi.waitFor(() => expect(pushed).toEqual([true]));
    world.demand = 0;
    expect((await ticks(15)).at(-1)).toBe(0);
    world.demand = 10;
    await ticks(2);
    await vi.waitFor(() => expect(pushed).toHaveLength(2));
    await server.close();
    await vi.waitFor(() => expect(pushed).toEqual([true, true, 'UNAVAILABLE: prescale is stopping']));
  });

  it('refuses a workload that is unnamed, unknown or removed, and the optional method', async () => {
    const { server, client, controller, workload, ticks } = await start({ replicas: 5 });
    await ticks();
    expect(await connectAsKeda(server.port, '').count()).toMatch(/^INVALID_ARGUMENT: Set workload/);
    expect(await connectAsKeda(server.port, 'lama').isActive()).toMatch(/^NOT_FOUND: .*"lama"/);
    await expect(connectAsKeda(server.port, 'lama').spec()).rejects.toThrow('NOT_FOUND');
    const specs = client.stream('StreamMetricSpec');
    await vi.waitFor(() => expect(specs).toEqual([expect.stringMatching(/^UNIMPLEMENTED/)]));
    await controller.update({ workloads: [{ ...workload, name: 'other' }] });
    expect(await client.count()).toMatch(/^NOT_FOUND/);
  });

  it('refuses a request of over 64 KiB', async () => {
    const { server } = await start({ replicas: 5 });
    expect(await connectAsKeda(server.port, 'x'.repeat(65 * 1024)).count()).toMatch(/^RESOURCE_EXHAUSTED/);
  });

  it('has KEDA connect anew, so that it finds the copy which runs a workload', async () => {
    const { server } = await start({ replicas: 5 });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const session = connect(`http://127.0.0.1:${server.port}`);
    onTestFinished(() => session.destroy());
    await once(session, 'remoteSettings');
    vi.advanceTimersByTime(MINUTE_MS);
    expect((await once(session, 'goaway'))[0]).toBe(0);
  });
});

describe('what is unknown', () => {
  it('is an error before the first decision, without demand, without the cluster, and once stale', async () => {
    const { client, ticks, world } = await start({ replicas: 5 });
    expect(await client.count()).toMatch(/^UNAVAILABLE: .*no decision yet/);
    expect(await ticks()).toEqual([5]);
    const pushed = client.stream();
    await vi.waitFor(() => expect(pushed).toEqual([true]));

    world.demand = undefined;
    await ticks();
    const unknown = 'UNAVAILABLE: The workload llama does not know its demand';
    expect([await client.count(), await client.isActive()]).toEqual([unknown, unknown]);
    await vi.waitFor(() => expect(pushed).toEqual([true, unknown]));

    Object.assign(world, { demand: 50, isDown: true });
    expect(await ticks()).toEqual(['!']);
    world.isDown = false;
    expect(await ticks()).toEqual([5]);
    world.now += 4 * MINUTE_MS;
    expect(await client.count()).toMatch(/^UNAVAILABLE: .*stale/);
  });
});

describe('a restart', () => {
  it.each([{}, { kind: 'Deployment', name: 'model' }])('holds what runs, and then releases: %j', async (named) => {
    const { ticks } = await start({ replicas: 30, named });
    expect(await ticks(6)).toEqual([30, 30, 30, 30, 30, 5]);
  });

  it('rises from what runs, at its rate', async () => {
    const { ticks, world } = await start({ replicas: 30, scaleUpPerMinute: 10 });
    world.demand = 800;
    expect(await ticks()).toEqual([40]);
  });

  it('does not take what another trigger adds for its own count', async () => {
    const { ticks, world } = await start({ replicas: 5 });
    await ticks();
    world.replicas = 20;
    expect(await ticks(2)).toEqual([5, 5]);
  });

  it('without a cluster, gives no count before a full hold of known demand', async () => {
    const { ticks, world } = await start();
    world.demand = undefined;
    expect(await ticks(6)).toEqual(Array(6).fill('!'));
    world.demand = 50;
    expect(await ticks(5)).toEqual(['-', '-', '-', '-', 5]);
  });

  it('without a cluster, gives none while it climbs from 0', async () => {
    const { ticks, world } = await start({ scaleUpPerMinute: 5 });
    world.demand = 500;
    expect(await ticks(10)).toEqual([...Array(9).fill('-'), 50]);
  });
});

describe('modes', () => {
  it.each(['shadow', 'off'])('%s leaves it to the other triggers at once, even without demand', async (mode) => {
    const { ticks, client, controller, world } = await start({ replicas: 5 });
    await ticks();
    controller.setMode(mode);
    expect([await client.count(), await client.isActive()]).toEqual([0, false]);
    Object.assign(world, { demand: undefined, replicas: 9 });
    expect(await ticks()).toEqual([0]);
    controller.setMode('active');
    expect(await client.count()).toMatch(/^UNAVAILABLE/);
  });

  it.each(['shadow', 'off'])('%s is an error where there is no other trigger', async (mode) => {
    const { ticks, client } = await start({ replicas: 5, mode, spec: { triggers: [OURS] } });
    expect(await client.count()).toMatch(/^UNAVAILABLE/);
    await ticks();
    expect(await client.count()).toMatch(/^UNAVAILABLE: .*no other trigger/);
  });

  it('shadow forgets its count, and starts again from what runs', async () => {
    const { ticks, controller, world, events } = await start({ replicas: 5 });
    await ticks();
    controller.setMode('shadow');
    world.replicas = 2;
    await ticks(6);
    expect(events.map(({ code }) => code)).not.toContain('keda-not-following');
    world.replicas = 9;
    controller.setMode('active');
    expect(await ticks()).toEqual([9]);
  });

  it('paused keeps its count, whatever demand and other triggers do', async () => {
    const { ticks, controller, world } = await start({ replicas: 2 });
    await ticks();
    controller.setMode('paused');
    Object.assign(world, { demand: undefined, replicas: 20 });
    expect(await ticks(2)).toEqual([5, 5]);
  });

  it('paused from the start keeps what it found', async () => {
    const { ticks, world } = await start({ replicas: 8, mode: 'paused' });
    expect(await ticks()).toEqual([8]);
    world.replicas = 20;
    expect(await ticks()).toEqual([8]);
  });

  it('shadow leaves it to another workload of the same ScaledObject only while that one decides', async () => {
    const triggers = [OURS, { ...OURS, metadata: { workload: 'other' } }];
    const { ticks, controller, workload } = await start({ replicas: 5, mode: 'shadow', spec: { triggers } });
    await controller.update({ workloads: [workload, { ...workload, name: 'other', mode: 'active', backend: keda() }] });
    expect(await ticks()).toEqual([0]);
    controller.setMode('off', 'other');
    expect(await ticks()).toEqual(['!']);
  });

  it('shadow holds, and says so, where a formula could make anything of its 0', async () => {
    const advanced = { scalingModifiers: { formula: 'min(prescale, queue)' } };
    const { ticks, events } = await start({ replicas: 5, mode: 'shadow', spec: { advanced } });
    expect(await ticks(2)).toEqual(['!', '!']);
    expect(events.filter(({ code }) => code === 'keda-held')).toHaveLength(1);
  });

  it('follows the annotation on the ScaledObject', async () => {
    const { ticks, world } = await start({ replicas: 5 });
    await ticks();
    world.annotations = { 'prescale/mode': 'off' };
    expect(await ticks()).toEqual([0]);
  });
});

describe("the HPA's tolerance", () => {
  it('is passed by the least that the HPA heeds, until it has', async () => {
    const { ticks, world } = await start({ replicas: 22 });
    world.demand = 240;
    expect(await ticks()).toEqual([25]);
    world.replicas = 25;
    expect(await ticks()).toEqual([24]);
  });

  it.each([{ maxReplicas: 24 }, { spec: { maxReplicaCount: 24 } }, { named: { tolerance: 0 } }])(
    'is not passed with %j, and the shortfall is reported',
    async (options) => {
      const { ticks, world, events } = await start({ replicas: 22, ...options });
      world.demand = 240;
      expect(await ticks(6)).toEqual(Array(6).fill(24));
      const warnings = events.filter(({ code }) => code === 'keda-not-following');
      expect(warnings).toMatchObject([{ message: expect.stringContaining('runs 22 replicas, and is told 24') }]);
    },
  );
});

describe('mistakes', () => {
  it.each([
    [{ triggers: [{ type: 'cpu' }] }, 'does not ask prescale'],
    [{ triggers: [{ ...OURS, metricType: 'Value' }] }, 'Remove metricType'],
  ])('check finds one in %j', async (spec, remedy) => {
    const { backend } = await start({ replicas: 1, spec });
    expect(await backend.check(contextAt())).toMatchObject([{ message: expect.stringContaining(remedy) }]);
  });

  it.each([
    { fallback: { replicas: 1 } },
    { fallback: { replicas: 9, behavior: 'currentReplicasIfLower' } },
    { fallback: { replicas: 0, behavior: 'currentReplicasIfHigher' } },
    { fallback: { replicas: 0, behavior: 'currentReplicas' }, minReplicaCount: 2, idleReplicaCount: 0 },
  ])('check fails, and a run warns of, a fallback that scales down in an outage: %j', async (spec) => {
    const { backend, ticks, events } = await start({ replicas: 1, spec });
    expect(await backend.check(contextAt())).toMatchObject([{ level: 'error', code: 'keda-fallback-unsafe' }]);
    await ticks(2);
    expect(events.filter(({ code }) => code === 'keda-fallback-unsafe')).toHaveLength(1);
  });

  it.each([{}, { replicas: 1, named: { kind: 'Deployment', name: 'model' } }])(
    'check says that it has not seen the ScaledObject: %j',
    async (options) => {
      const { backend } = await start(options);
      expect(await backend.check(contextAt())).toMatchObject([{ level: 'warning', code: 'keda-unchecked' }]);
    },
  );

  it.each([
    [{ name: 'llama' }, 'namespace is required with name'],
    [{ namespace: 'ml', name: 'llama', kind: 'Rollout' }, 'apiVersion is required'],
    [{ namespace: 'ml', name: 'llama', tolerance: 10 }, 'tolerance'],
  ])('%j is refused', (options, message) => expect(() => keda(options)).toThrow(message));

  it('a port in use and a missing certificate are named', async () => {
    const { controller, server } = await start();
    const taken = await failureOf(() => serveKeda({ controller, port: server.port }));
    expect(taken).toMatchObject({ code: 'unavailable', message: expect.stringContaining('EADDRINUSE') });
    const tls = { certFile: 'absent.crt', keyFile: 'absent.key' };
    await expect(serveKeda({ controller, port: 0, tls })).rejects.toThrow('tls.certFile could not be read (ENOENT)');
  });
});

it('learns no lead from its own count', async () => {
  const { world, ticks, controller, events } = await start({ lead: 'auto' });
  for (world.demand = 10; world.demand < 90; world.demand += 10) await ticks(2);
  expect(controller.status()[0].last).toMatchObject({
    measuredLeadMs: undefined,
    decision: { leadMs: 10 * MINUTE_MS },
  });
  expect(events.filter(({ code }) => code.startsWith('lead-'))).toMatchObject([{ code: 'lead-not-measured' }]);
});
