import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLUSTER_PROGRAMS } from '../../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { joinCluster } from '../../../../../test/programs/shared-cluster.fixture.js';
import { eventually, NAME } from '../../../../../test/programs/workload.fixture.js';
import { contextAt, failureOf } from '../../shared/context.fixture.js';
import { withoutWatches } from '../kubeconfig.fixture.js';
import { loopOn, startSteered } from '../steered.fixture.js';

const asking = (mode) => ({ metadata: { annotations: { 'prescale/mode': mode } } });
const failed = (time, message = 'It failed') => ({ level: 'error', code: 'write-failed', message, time });

describeWith(CLUSTER_PROGRAMS, 'hpa and scale beside others, on a real control plane', () => {
  withoutWatches();
  let cluster;
  beforeAll(async () => void (cluster = await joinCluster()));
  afterAll(() => cluster?.stop());

  describe.each([
    ['hpa', 'hpa-floor-reverted', 'HorizontalPodAutoscaler'],
    ['scale', 'replicas-overwritten', 'Deployment'],
  ])('%s', (kind, conflict, subjectKind) => {
    const setUp = (options = {}) => startSteered(cluster, kind, options);

    it('scenario 25: restores what each sync resets, ever more slowly, and names the remedy', async () => {
      const { backend, count, setCount } = await setUp();
      const { tick, said } = loopOn(backend, 60);
      await tick();
      const counts = [];
      for (let i = 0; i < 12; i++) {
        await setCount(1);
        await tick();
        counts.push(await count());
      }
      expect(counts).toEqual([6, 6, 6, 1, 6, 1, 1, 6, 1, 1, 1, 1]);
      expect(said(conflict)).toEqual(Array(6).fill(expect.stringContaining('ignoreDifferences')));
      await tick();
      await tick();
      expect(await count()).toBe(6);
    });

    it('restores a revert while demand is missing, also just after a restart', async () => {
      const { backend, create, count, setCount } = await setUp();
      await backend.scaleTo(6, contextAt());
      const { tick, said } = loopOn(create(), undefined);
      // An HPA's annotations outlast the revert. A Deployment shows whose its count is only until then.
      if (kind === 'scale') await tick();
      await setCount(1);
      await tick();
      expect([await count(), said(conflict).length]).toEqual([6, 1]);
    });

    it('takes neither a lost answer nor another copy for another writer', async () => {
      const { backend, create, loseNextAnswer } = await setUp();
      const context = contextAt();
      await backend.scaleTo(6, context);
      await create().scaleTo(1, context);
      expect(await backend.observe(context)).not.toHaveProperty('reverted');
      await backend.scaleTo(6, context);
      // Once the status has settled, so that it is the write that lands whose answer is lost.
      await eventually(async () => expect(await backend.observe(context)).toMatchObject({ ready: 6 }));
      loseNextAnswer();
      await failureOf(() => backend.scaleTo(1, context));
      expect(await backend.observe(context)).not.toHaveProperty('reverted');
      expect(context.notices).toEqual([]);
    });

    it('scenario 26: reads again after a 409, and a write that fails starts no wait', async () => {
      const { backend, count, beforeNextWrite, pathOf } = await setUp({ replicas: 5 });
      const objects =
        kind === 'hpa'
          ? pathOf('/apis/autoscaling/v2', 'horizontalpodautoscalers')
          : pathOf('/apis/apps/v1', 'deployments');
      let generation = 1000;
      const moveStatus = () =>
        cluster.kube.patch(`${objects}/${NAME}/status`, { status: { observedGeneration: generation++ } });
      const { tick, demand, said } = loopOn(backend, 90);

      for (let i = 0; i < 6; i++) beforeNextWrite(moveStatus);
      expect((await tick()).outcome).toMatchObject({ status: 'failed', error: { code: 'conflict' } });
      expect([await count(), said('scaled')]).toEqual([5, []]);
      demand.value = 100;
      const { outcome, decision } = await tick();
      expect(decision.desired).toBeGreaterThanOrEqual(10);
      expect([outcome.status, await count(), generation]).toEqual(['scaled', decision.desired, 1006]);
    });

    it('obeys the annotation, also when it is set after the decision', async () => {
      const { backend, count, patchDeployment, writes } = await setUp();
      const context = contextAt();
      await backend.scaleTo(3, context);
      const before = writes();
      for (const mode of ['paused', 'shadow', 'off']) {
        await patchDeployment(asking(mode));
        expect(await backend.scaleTo(6, context)).toEqual({ accepted: 3 });
        if (mode !== 'off') await backend.release?.(context);
        expect(await backend.observe(context)).toMatchObject({ mode });
      }
      expect(writes()).toBe(before);

      const { tick, said } = loopOn(backend, 60);
      expect([(await tick()).outcome.status, await count()]).toEqual(['released', kind === 'hpa' ? 1 : 3]);
      await patchDeployment(asking('false'));
      expect([(await tick()).outcome.status, (await tick()).outcome.status]).toEqual(['paused', 'paused']);
      expect(said('mode-annotation-unknown')).toEqual([expect.stringContaining('"off" in quotes')]);
      await patchDeployment(asking('active'));
      await tick();
      expect(await count()).toBe(6);
    });

    it('writes nothing if it is paused between its read and its write', async () => {
      const { backend, count, beforeNextWrite, patchHpa, patchDeployment } = await setUp();
      beforeNextWrite(() => (kind === 'hpa' ? patchHpa : patchDeployment)(asking('paused')));
      expect(await backend.scaleTo(6, contextAt())).toEqual({ accepted: 1 });
      expect(await count()).toBe(1);
      expect(await backend.observe(contextAt())).toMatchObject({ mode: 'paused' });
    });

    it('warns once, and scales, without the right to read the target', async () => {
      const { backend, count } = await setUp({ without: 'deployments' });
      const { tick, said } = loopOn(backend, 40);
      for (let i = 0; i < 12; i++) await tick();
      expect(await count()).toBe(4);
      expect(said('mode-annotation-unread')).toEqual([expect.stringContaining('get deployments')]);
    });

    it('counts the pods that have no node', async () => {
      const { backend, patchDeployment } = await setUp({ replicas: 2, spec: { strategy: { type: 'Recreate' } } });
      await patchDeployment({ spec: { template: { spec: { nodeSelector: { pool: 'none' } } } } });
      const waiting = { ready: 0, starting: 2, unscheduled: 2 };
      await eventually(async () => expect(await backend.observe(contextAt())).toMatchObject(waiting));
    });

    it('shows Events where kubectl describe looks, counted and at a bounded rate', async () => {
      const { backend, namespace, pathOf, writes, hpa, deployment } = await setUp();
      const { uid } = (await (kind === 'hpa' ? hpa() : deployment())).metadata;
      const subject = Object.entries({ kind: subjectKind, name: NAME, namespace, uid });
      const selector = [...subject.map(([key, value]) => `involvedObject.${key}=${value}`), 'source=prescale'].join();
      const path = pathOf('/api/v1', 'events');
      const shown = async () => (await cluster.kube.get(`${path}?fieldSelector=${selector}`)).items;
      const record = (event) => backend.recordEvent(event, contextAt(event.time));
      const now = Date.now();

      for (let i = 0; i < 100; i++) await record(failed(now, `Failure ${i}`));
      expect(writes()).toBe(10);
      await record(failed(now + 60_000, 'é'.repeat(5000)));
      const [event, ...others] = await shown();
      expect([event, others]).toMatchObject([{ type: 'Warning', reason: 'WriteFailed', count: 101 }, []]);
      expect(Buffer.byteLength(event.message)).toBeLessThanOrEqual(1024);

      await cluster.kube.delete(`${path}/${event.metadata.name}`);
      await record(failed(now + 120_000));
      await record({ level: 'info', code: 'scaled', message: 'To 6', time: now + 120_000 });
      const all = (await shown()).map(({ type, reason, count }) => `${type} ${reason} ${count}`);
      expect(all.sort()).toEqual(['Normal Scaled 1', 'Warning WriteFailed 102']);
    });

    it('names a missing right to Events once', async () => {
      const { backend, writes } = await setUp({ without: 'events' });
      const record = (minute) => backend.recordEvent(failed(minute * 60_000), contextAt(minute * 60_000));
      expect((await failureOf(() => record(0))).message).toContain('Not allowed to create events');
      for (const minute of [1, 2, 11, 12]) await record(minute);
      expect(writes()).toBe(2);
    });
  });

  it('restores the floor of an HPA that was replaced without its annotations', async () => {
    const { backend, count, pathOf, createHpa, replicas } = await startSteered(cluster, 'hpa');
    async function replace(minReplicas) {
      await cluster.kube.delete(`${pathOf('/apis/autoscaling/v2', 'horizontalpodautoscalers')}/${NAME}`);
      await createHpa(minReplicas, 50);
    }
    const { tick, demand, said } = loopOn(backend, 60);
    await tick();
    demand.value = undefined;
    await replace(1);
    await tick();
    expect([await count(), said('hpa-floor-reverted').length]).toEqual([6, 1]);
    await eventually(async () => expect(await replicas()).toBe(6));

    await replace(3);
    expect((await tick()).capacity).toMatchObject({ requested: 3, min: 3 });
    expect([said('hpa-floor-reverted').length, said('hpa-minimum-changed').length]).toEqual([1, 1]);
    await backend.release(contextAt());
    expect(await count()).toBe(3);
  });

  it('notices kubectl scale, up as well as down', async () => {
    const { backend, pathOf } = await startSteered(cluster, 'scale');
    const context = contextAt();
    await backend.scaleTo(4, context);
    const seen = [];
    for (const replicas of [7, 7, 2, 2]) {
      await cluster.kube.patch(`${pathOf('/apis/apps/v1', 'deployments')}/${NAME}/scale`, { spec: { replicas } });
      seen.push((await backend.observe(context)).reverted);
    }
    expect(seen).toEqual([undefined, undefined, 7, 7]);
    expect(context.notices.map(({ data }) => data)).toEqual([
      { written: 4, found: 7 },
      { written: 7, found: 2 },
    ]);
  });

  it.each(['its decision', 'its last read'])('puts no stale count on top of one set after %s', async (when) => {
    const { backend, create, count, setCount, beforeNextWrite } = await startSteered(cluster, 'scale', { replicas: 5 });
    await backend.observe(contextAt());
    if (when === 'its decision') await create().scaleTo(9, contextAt());
    else beforeNextWrite(() => setCount(9));
    await expect(backend.scaleTo(4, contextAt())).rejects.toMatchObject({ code: 'conflict' });
    expect(await count()).toBe(9);
  });

  it('scenario 6: stays at one replica while the metrics still show a deleted pod', async () => {
    const { backend, count, listPods } = await startSteered(cluster, 'scale', { replicas: 2 });
    const sum = (series) => series.reduce((a, b) => a + b);
    const demand = { kind: 'utilization', read: async ({ now }) => ({ time: now, value: sum(series) }) };
    let series = [20, 20];
    const { tick } = loopOn(backend, undefined, { demand, capacityPerReplica: 100, releaseAfter: '1m' });
    await eventually(async () => expect((await tick()).capacity).toMatchObject({ requested: 1, ready: 1 }));
    await eventually(async () => expect(await listPods()).toHaveLength(1));

    // Their mean times their number would ask for two.
    series = [40, 55];
    for (let i = 0; i < 2; i++) expect((await tick()).decision).toMatchObject({ requested: 1, desired: 1 });
    expect(await count()).toBe(1);
  });

  it('scenario 10: takes the surge of a rollout neither for a baseline nor for spare capacity', async () => {
    const spec = { strategy: { rollingUpdate: { maxSurge: 2, maxUnavailable: 0 } } };
    const { backend, patchDeployment, readyPods, writes } = await startSteered(cluster, 'scale', {
      replicas: 20,
      spec,
    });
    await eventually(async () => expect(await readyPods()).toBe(20));
    const { tick } = loopOn(backend, 200, { releaseAfter: '1m' });
    // The new pods become Ready, but not for long enough to replace the old.
    await patchDeployment({ spec: { minReadySeconds: 500, template: { metadata: { labels: { version: 'b' } } } } });
    for (const maxSurge of [2, 5]) {
      await patchDeployment({ spec: { strategy: { rollingUpdate: { maxSurge } } } });
      await eventually(async () => expect(await readyPods()).toBe(20 + maxSurge));
      for (let i = 0; i < 4; i++) {
        expect(await tick()).toMatchObject({ capacity: { ready: 20 }, decision: { requested: 20, desired: 20 } });
      }
    }
    expect(writes()).toBe(0);
  });

  it("scenario 14: has 24 ready in time, though the step from 22 is within the HPA's tolerance", async () => {
    const { backend, setLoad, readyPods } = await startSteered(cluster, 'hpa');
    setLoad(22);
    await eventually(async () => expect(await readyPods()).toBe(22));
    const nine = Math.ceil(Date.now() / 60_000 + 8) * 60_000;
    const events = [{ name: 'opening', start: new Date(nine).toISOString(), duration: '1h', minReplicas: 24 }];
    const { tick, clock } = loopOn(backend, 220, { events });
    expect((await tick()).decision.desired).toBe(22);
    while (clock.now() <= nine - 5 * 60_000) await tick();
    await eventually(async () => expect(await readyPods()).toBe(24));
  });
});
