import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLUSTER_PROGRAMS } from '../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { joinCluster } from '../../../../test/programs/shared-cluster.fixture.js';
import { createWorkload, eventually, NAME } from '../../../../test/programs/workload.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { startFaultyProxy } from './faulty-proxy.fixture.js';
import { installRelease } from './helm-release.fixture.js';
import { hpa, knative, readHpa, scale } from './index.js';
import { documentedRules, kubeConfigFrom, loadYaml } from './kubeconfig.fixture.js';
import { loopOn, startSteered } from './steered.fixture.js';
import { untilQuiet } from './watched.fixture.js';

const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const LWS_FILE = join(
  process.env.PRESCALE_REFERENCE_DIR ?? '',
  'facts/api/leaderworkerset.x-k8s.io_leaderworkersets.yaml',
);

describeWith(CLUSTER_PROGRAMS, 'at home in a real cluster', () => {
  let cluster;
  beforeAll(async () => void (cluster = await joinCluster()));
  afterAll(() => cluster?.stop());

  describe.each(['hpa', 'scale'])('%s, from watches', (kind) => {
    it('reads nothing while nothing changes, and sees each change', async () => {
      const { backend, create, reads, patchDeployment, watches } = await startSteered(cluster, kind, { replicas: 2 });
      const many = Array.from({ length: 20 }, create);
      await untilQuiet(reads, many, { requested: 2, ready: 2 });
      expect(watches()).toBe(3);
      await backend.scaleTo(4, contextAt());
      await patchDeployment({ metadata: { annotations: { 'prescale/mode': 'paused' } } });
      await untilQuiet(reads, many, { requested: 4, ready: 4, mode: 'paused' });
    });

    it('reads its own writes, and writes nothing wrong, while its watches lag', async () => {
      const { backend, reads, stallWatches, patchDeployment, count } = await startSteered(cluster, kind);
      await untilQuiet(reads, [backend], { ready: 1 });
      stallWatches();
      await backend.scaleTo(3, contextAt());
      for (let i = 0; i < 2; i++) expect(await backend.observe(contextAt())).toMatchObject({ requested: 3 });
      await patchDeployment({ metadata: { annotations: { 'prescale/mode': 'paused' } } });
      await backend.scaleTo(5, contextAt());
      expect(await count()).toBe(3);
    });

    it('removes the idlest pods, which Kubernetes would have kept', async () => {
      const { backend, namespace, setCount, patchDeployment } = await startSteered(cluster, kind);
      const serving = async () =>
        (await cluster.kube.get(`/api/v1/namespaces/${namespace}/pods`)).items
          .filter(({ metadata }) => !metadata.deletionTimestamp)
          .map(({ metadata }) => metadata.name);
      const [oldest] = await eventually(async () => (expect(await serving()).toHaveLength(1), serving()));
      await (kind === 'hpa' ? backend.scaleTo(6, contextAt()) : setCount(6));
      await eventually(async () => expect(await backend.observe(contextAt())).toMatchObject({ ready: 6 }));
      const names = [oldest, ...(await serving()).filter((name) => name !== oldest)];
      const loads = new Map(names.map((name, i) => [name, [0, 9, 1, 8, 2, 3][i]]));
      const demand = {
        kind: 'arrivals',
        read: async ({ now }) => ({ time: now, value: 20 }),
        readLoads: async () => loads,
      };
      const { tick, events } = loopOn(backend, 20, { demand, releaseAfter: '0s' });

      for (let i = 0; (await tick()).outcome.status !== 'scaled'; i++) expect(i).toBeLessThan(100);
      // As the HPA would, had it metrics.
      if (kind === 'hpa') await patchDeployment({ spec: { replicas: 2 } });
      await eventually(async () => expect((await serving()).sort()).toEqual([names[1], names[3]].sort()));
      expect(events.filter(({ code }) => code === 'idlest-unmarked')).toEqual([]);
    });

    it('fails once the server is gone', async () => {
      const { backend, reads, close } = await startSteered(cluster, kind);
      await untilQuiet(reads, [backend], { ready: 1 });
      close();
      await eventually(() => expect(backend.observe(contextAt())).rejects.toMatchObject({ code: 'unavailable' }));
    });

    it('goes on with a Role that cannot watch, and warns once', async () => {
      const { namespace, kubeconfigWith, setCount } = await startSteered(cluster, kind);
      const rules = documentedRules(`prescale-${kind}`).map((rule) => ({
        ...rule,
        verbs: rule.verbs.filter((verb) => verb !== 'watch' && (verb !== 'list' || !rule.verbs.includes('get'))),
      }));
      const options = { namespace, name: NAME, kubeConfig: kubeConfigFrom(await kubeconfigWith(rules)) };
      const backend = kind === 'hpa' ? hpa(options) : scale({ ...options, kind: 'Deployment' });
      const context = contextAt();
      await eventually(() => backend.observe(context).then(() => expect(context.notices).not.toEqual([])));
      await setCount(3);
      for (let i = 0; i < 5; i++) expect(await backend.observe(context)).toMatchObject({ requested: 3 });
      const message = expect.stringMatching(/^Not allowed to (list|watch) \w+ /);
      expect(context.notices).toEqual([{ level: 'warning', code: 'watch-refused', message }]);
    });
  });

  it("counts as kubectl does, without another Deployment's pods that have the same labels", async () => {
    const spec = { strategy: { type: 'Recreate' } };
    const { backend, reads, pathOf, podSet, patchDeployment, readyPods, deployment } = await startSteered(
      cluster,
      'scale',
      { spec },
    );
    await patchDeployment({ spec: { template: { spec: { nodeSelector: { pool: 'none' } } } } });
    await cluster.kube.create(pathOf('/apis/apps/v1', 'deployments'), {
      metadata: { name: `${NAME}-canary` },
      spec: podSet(2),
    });
    await eventually(async () =>
      expect([(await deployment()).status.readyReplicas, await readyPods()]).toEqual([undefined, 2]),
    );
    await untilQuiet(reads, [backend], { ready: 0, starting: 1, unscheduled: 1 });
  });

  describeWith(['helm'], "hpa, under the team's own chart", () => {
    // Two syncs of the HPA controller.
    const TIME_TO_FALL_MS = 2200;

    it('H1: twenty upgrades succeed and lose no pod, however late the floor comes back', async () => {
      const { backend, upgrade, floor, listPods, readyPods, hpa, options, deployment } = await installRelease(cluster);
      const podIds = async () => (await listPods()).map(({ metadata }) => metadata.uid).sort();
      await backend.scaleTo(6, contextAt(0));
      await eventually(async () => expect(await readyPods()).toBe(6));
      const [before, { metadata }] = [await podIds(), await deployment()];
      expect(await readHpa(options, contextAt())).toMatchObject({ minReplicas: 2, behavior: undefined });

      for (let i = 1; i <= 20; i++) {
        await upgrade();
        expect(await floor()).toBe(2);
        if (i === 1) await sleep(TIME_TO_FALL_MS);
        expect(await backend.scaleTo(6, contextAt(i * 180_000))).toEqual({ accepted: 6 });
      }
      expect([await podIds(), (await deployment()).metadata.generation]).toEqual([before, metadata.generation]);

      await backend.release(contextAt());
      const released = await hpa();
      expect([released.spec.minReplicas, released.spec.behavior]).toEqual([2, undefined]);
      expect(Object.keys(released.metadata.annotations).join()).not.toContain('prescale');
      await upgrade({ minReplicas: 1 });
    });

    it("still lets the count fall, with the floor and with the HPA's metrics", async () => {
      const behavior = { scaleDown: { stabilizationWindowSeconds: 0 } };
      const { backend, upgrade, floor, replicas, setLoad, hpa } = await installRelease(cluster, { behavior });
      const policy = async () => (await hpa()).spec.behavior.scaleDown.selectPolicy;
      const { tick } = loopOn(backend, 40);
      const ticksTo = (expected) =>
        eventually(async () =>
          expect(await tick().then(() => Promise.all([floor(), replicas(), policy()]))).toEqual(expected),
        );
      await backend.scaleTo(6, contextAt());
      await eventually(async () => expect((await backend.observe(contextAt())).autoscaler.asks).toBeLessThan(2));
      await backend.scaleTo(4, contextAt());
      expect([await replicas(), await policy()]).toEqual([4, 'Disabled']);

      setLoad(7);
      await eventually(async () => expect(await backend.observe(contextAt(0))).toMatchObject({ desired: 7 }));
      const unattended = contextAt(300_000);
      await backend.observe(unattended);
      expect(unattended.notices).toMatchObject([{ code: 'hpa-scale-down-held' }]);
      await ticksTo([4, 7, 'Max']);
      setLoad(1);
      await ticksTo([4, 4, 'Disabled']);

      await upgrade({ minReplicas: 3 });
      await ticksTo([4, 4, 'Disabled']);
      await upgrade({ minReplicas: 3, behavior: { scaleDown: { ...behavior.scaleDown, selectPolicy: 'Min' } } });
      await backend.release(contextAt());
      expect([await floor(), await policy()]).toEqual([3, 'Min']);
    });

    it('takes over a floor that 0.1.0 has raised and still owns', async () => {
      const { backend, upgrade, pathOf, hpa } = await installRelease(cluster);
      const annotations = { 'prescale/original-min-replicas': '2', 'prescale/floor': '4' };
      const path = `${pathOf('/apis/autoscaling/v2', 'horizontalpodautoscalers')}/${NAME}?fieldManager=prescale`;
      await cluster.kube.patch(path, { metadata: { annotations }, spec: { minReplicas: 4 } });
      await expect(upgrade()).rejects.toThrow('conflict with "prescale"');
      expect((await loopOn(backend, 40).tick()).capacity).toMatchObject({ requested: 4, min: 2 });
      expect(await backend.observe(contextAt())).not.toHaveProperty('unsettled');
      await upgrade();
      expect((await hpa()).spec.behavior.scaleDown.selectPolicy).toBe('Disabled');
    });
  });

  describe('the kinds that serve models', () => {
    /** A definition with only the names of the real one. */
    async function define(group, kind, subresources = {}) {
      const plural = `${kind.toLowerCase()}s`;
      const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
      const versions = [{ name: 'v1', served: true, storage: true, schema, subresources }];
      const spec = { group, scope: 'Namespaced', names: { kind, plural }, versions };
      await cluster.kube.create(DEFINITIONS, { metadata: { name: `${plural}.${group}` }, spec });
      return { apiVersion: `${group}/v1`, kind };
    }
    async function setUp(target) {
      const workload = await createWorkload(cluster);
      const { kubeConfig, reads } = await startFaultyProxy(kubeConfigFrom(cluster.kubeconfig));
      const path = workload.pathOf(`/apis/${target.apiVersion}`, `${target.kind.toLowerCase()}s`);
      const create = (object) =>
        eventually(() => cluster.kube.create(path, { metadata: { name: NAME }, ...target, ...object }));
      const backend = scale({ namespace: workload.namespace, name: NAME, kubeConfig, ...target });
      return { ...workload, reads, create, backend, path: `${path}/${NAME}` };
    }

    it.skipIf(!existsSync(LWS_FILE))('scales a LeaderWorkerSet by groups (needs PRESCALE_REFERENCE_DIR)', async () => {
      // The client renames the keys of a kind that it knows.
      const { metadata, spec } = loadYaml(readFileSync(LWS_FILE, 'utf8').replace(/^kind: .*/m, 'kind: Unknown'));
      await cluster.kube.create(DEFINITIONS, { metadata, spec });
      const target = { apiVersion: 'leaderworkerset.x-k8s.io/v1', kind: 'LeaderWorkerSet' };
      const { create, backend, path, podSet, createDeployment, readyPods, reads } = await setUp(target);
      const leaderWorkerTemplate = { size: 2, workerTemplate: podSet(1).template };
      await create({ spec: { replicas: 2, leaderWorkerTemplate } });
      // Both leaders are ready, and only one's worker.
      await createDeployment(2);
      await cluster.kube.patch(`${path}/status`, {
        status: { replicas: 2, readyReplicas: 1, hpaPodSelector: `app=${NAME}` },
      });
      await eventually(async () => expect(await readyPods()).toBe(2));
      // A new kind is served before it is listed.
      await eventually(() => backend.scaleTo(3, contextAt()));
      await untilQuiet(reads, [backend], { requested: 3, ready: 1, starting: 2 });
    });

    it("scales Dynamo's adapter, and counts its pods", async () => {
      const paths = {
        specReplicasPath: '.spec.replicas',
        statusReplicasPath: '.status.replicas',
        labelSelectorPath: '.status.selector',
      };
      const { create, backend, createDeployment, reads } = await setUp(
        await define('nvidia.com', 'DynamoGraphDeploymentScalingAdapter', { scale: paths }),
      );
      await create({ spec: { replicas: 2 }, status: { replicas: 2, selector: `app=${NAME}` } });
      await createDeployment(1);
      await eventually(() => backend.scaleTo(3, contextAt()));
      await untilQuiet(reads, [backend], { requested: 3, ready: 1, starting: 2 });
    });

    it("raises the floor of a Knative Service's busiest Revision, follows a rollout, and hands back", async () => {
      const [service, revision] = await Promise.all(
        ['Service', 'Revision'].map((kind) => define('serving.knative.dev', kind)),
      );
      const { create, path, pathOf, namespace, kubeconfigWith, backend: wrong } = await setUp(service);
      const revisions = pathOf('/apis/serving.knative.dev/v1', 'revisions');
      const own = {
        a: undefined,
        b: { 'autoscaling.knative.dev/minScale': '1', 'autoscaling.knative.dev/max-scale': '5' },
      };
      for (const [name, annotations] of Object.entries(own)) {
        const metadata = { name, annotations, labels: { 'serving.knative.dev/service': NAME } };
        await eventually(() =>
          cluster.kube.create(revisions, { ...revision, metadata, status: { actualReplicas: 1 } }),
        );
      }
      const traffic = (percent) => ({
        status: {
          traffic: [
            { revisionName: 'a', percent },
            { revisionName: 'b', percent: 100 - percent },
          ],
        },
      });
      const notes = async () => (await cluster.kube.get(revisions)).items.map(({ metadata }) => metadata.annotations);
      await create(traffic(90));
      const kubeConfig = kubeConfigFrom(await kubeconfigWith(documentedRules('prescale-knative')));
      const backend = knative({ namespace, name: NAME, kubeConfig });
      await eventually(() => expect(wrong.check(contextAt())).rejects.toThrow('the knative backend'));
      expect(await backend.check(contextAt())).toEqual([]);

      expect(await backend.scaleTo(6, contextAt())).toEqual({ accepted: 6 });
      expect(await notes()).toMatchObject([{ 'autoscaling.knative.dev/min-scale': '6' }, own.b]);
      expect(await backend.observe(contextAt())).toMatchObject({ requested: 6, ready: 1, starting: 5, min: 0 });
      await cluster.kube.patch(path, traffic(0));
      await loopOn(backend, undefined).tick();
      expect(await notes()).toMatchObject([undefined, { 'autoscaling.knative.dev/minScale': '5' }]);
      await backend.release(contextAt());
      expect(await notes()).toEqual([own.a, own.b]);
    });

    it.each([
      ['ray.io', 'RayService', 'the rayServe backend'],
      ['serving.kserve.io', 'InferenceService', 'the Deployment llama-predictor'],
      ['serving.kserve.io', 'LLMInferenceService', 'LeaderWorkerSet llama-kserve-mn'],
      ['nvidia.com', 'DynamoGraphDeployment', 'DynamoGraphDeploymentScalingAdapter llama-COMPONENT'],
    ])('names what to scale in place of a %s %s', async (group, kind, instead) => {
      const { backend } = await setUp(await define(group, kind));
      const error = { code: 'unsupported-target', message: expect.stringContaining(instead) };
      await eventually(() => expect(backend.check(contextAt())).rejects.toMatchObject(error));
      await expect(backend.observe(contextAt())).rejects.toMatchObject(error);
    });
  });
});
