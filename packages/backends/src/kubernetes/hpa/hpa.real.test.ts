import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLUSTER_PROGRAMS } from '../../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { joinCluster } from '../../../../../test/programs/shared-cluster.fixture.js';
import { createWorkload, eventually, NAME } from '../../../../../test/programs/workload.fixture.js';
import { contextAt, failureOf } from '../../shared/context.fixture.js';
import { startFaultyProxy } from '../faulty-proxy.fixture.js';
import { FLOOR_ANNOTATION, ORIGINAL_ANNOTATION } from './floor.js';
import { hpa } from '../index.js';
import { documentedRules, kubeConfigFrom, withEachRightRemoved, withoutWatches } from '../kubeconfig.fixture.js';
import { loopOn } from '../steered.fixture.js';

const RULES = documentedRules('prescale-hpa');
const atSecond = (second: number) => contextAt(second * 1000);

describeWith(CLUSTER_PROGRAMS, 'hpa, on a real control plane', () => {
  withoutWatches();
  let cluster;
  beforeAll(async () => void (cluster = await joinCluster()));
  afterAll(() => cluster?.stop());

  /** A Deployment under an HPA, and a backend with only the documented rights. */
  async function setUp({ min = 2, replicas = min, rules = RULES, ...options } = {}) {
    const workload = await createWorkload(cluster);
    await workload.createDeployment(replicas);
    await workload.createHpa(min, 20);
    const kubeConfig = kubeConfigFrom(await workload.kubeconfigWith(rules));
    const create = () => hpa({ namespace: workload.namespace, name: NAME, kubeConfig, ...options });
    const annotations = async () => (await workload.hpa()).metadata.annotations;
    return { ...workload, kubeConfig, create, annotations, backend: create() };
  }

  it('raises the floor and the target at once, and the pods become ready', async () => {
    const { backend, replicas, annotations } = await setUp();
    const context = contextAt();

    expect(await backend.scaleTo(6, context)).toEqual({ accepted: 6 });
    expect(await replicas()).toBe(6);
    expect(await annotations()).toEqual({ [ORIGINAL_ANNOTATION]: '2', [FLOOR_ANNOTATION]: '6' });
    const capacity = { requested: 6, desired: 6, ready: 6, starting: 0, min: 2, max: 20, isFloor: true };
    await eventually(async () => expect(await backend.observe(context)).toMatchObject(capacity));
    expect(context.notices).toEqual([]);
  });

  it('leaves alone a target that the HPA holds above the floor', async () => {
    const { backend, replicas, setLoad } = await setUp();
    setLoad(7);
    await eventually(async () => expect(await replicas()).toBe(7));

    await backend.scaleTo(4, contextAt());
    expect(await backend.observe(contextAt())).toMatchObject({ requested: 4, desired: 7 });
  });

  it('reads what the HPA asks for beneath the floor', async () => {
    const { backend, setLoad } = await setUp();
    setLoad(3);
    await backend.scaleTo(10, contextAt());
    const read = { desired: 10, autoscaler: { asks: expect.closeTo(3, 1) } };
    await eventually(async () => expect(await backend.observe(contextAt())).toMatchObject(read));
  });

  it('stays between the original and the maximum, also after a restart', async () => {
    const { backend, create, patchHpa } = await setUp({ stepDownPercent: 100 });
    await patchHpa({ spec: { maxReplicas: 5 } });
    expect(await backend.scaleTo(99, contextAt())).toEqual({ accepted: 5 });
    expect(await create().scaleTo(0, contextAt())).toEqual({ accepted: 2 });
  });

  it('lowers the floor in paced steps, which the HPA follows, and raises it without a wait', async () => {
    const { backend, replicas } = await setUp();
    await backend.scaleTo(10, atSecond(0));

    const floors = [];
    for (const second of [1, 2, 30, 31, 600]) floors.push((await backend.scaleTo(2, atSecond(second))).accepted);
    expect(floors).toEqual([8, 8, 8, 6, 4]);
    await eventually(async () => expect(await replicas()).toBe(4));
    expect(await backend.scaleTo(9, atSecond(601))).toEqual({ accepted: 9 });
  });

  it('releases step by step, leaves no trace, and then writes nothing', async () => {
    const { backend, floor, annotations, patchHpa, namespace, kubeconfigWith } = await setUp();
    await patchHpa({ metadata: { annotations: { team: 'ml' } } });
    await backend.scaleTo(6, atSecond(0));

    const floors = [];
    for (const second of [60, 61, 120, 180]) floors.push(await backend.release(atSecond(second)).then(floor));
    expect(floors).toEqual([4, 4, 3, 2]);
    expect(await annotations()).toEqual({ team: 'ml' });

    const readOnly = kubeConfigFrom(await kubeconfigWith([{ ...RULES[0], verbs: ['get'] }]));
    await expect(hpa({ namespace, name: NAME, kubeConfig: readOnly }).release(contextAt())).resolves.toBeUndefined();
  });

  it.each([1, 4, 9])("takes a user's new minimum of %i as the original", async (minReplicas) => {
    const { backend, patchHpa, floor, annotations } = await setUp({ stepDownPercent: 100, stepDownEvery: '0s' });
    await backend.scaleTo(6, contextAt());
    await patchHpa({ spec: { minReplicas } });

    const context = contextAt();
    expect(await backend.observe(context)).toMatchObject({ requested: minReplicas, min: minReplicas });
    await backend.scaleTo(10, context);
    await backend.release(context);
    expect([await floor(), await annotations()]).toEqual([minReplicas, undefined]);
    expect(context.notices).toMatchObject([{ code: 'hpa-minimum-changed' }]);
  });

  it('keeps an edit that lands between its read and its write', async () => {
    const { kubeConfig, namespace, patchHpa, annotations } = await setUp();
    const proxy = await startFaultyProxy(kubeConfig);
    const backend = hpa({ namespace, name: NAME, kubeConfig: proxy.kubeConfig });
    proxy.beforeNextWrite(() => patchHpa({ spec: { minReplicas: 3 } }));

    expect(await backend.scaleTo(6, contextAt())).toEqual({ accepted: 6 });
    expect(await annotations()).toMatchObject({ [ORIGINAL_ANNOTATION]: '3' });
  });

  it('holds the floor when the original is damaged, and says what to do', async () => {
    const { backend, patchHpa } = await setUp();
    await backend.scaleTo(6, contextAt());
    await patchHpa({ metadata: { annotations: { [ORIGINAL_ANNOTATION]: '' } } });

    const context = contextAt();
    expect(await backend.scaleTo(1, context)).toEqual({ accepted: 6 });
    expect(context.notices).toMatchObject([{ code: 'hpa-annotation-damaged' }]);
  });

  it('does not wake a target that the user has set to zero, and warns once', async () => {
    const { backend } = await setUp({ replicas: 0 });
    const context = contextAt();
    await backend.observe(context);
    await backend.scaleTo(5, context);
    expect(await backend.observe(context)).toMatchObject({ requested: 5, desired: 0, ready: 0 });
    expect(context.notices).toMatchObject([{ code: 'hpa-disabled' }]);
  });

  it("wakes a target when zero is the HPA's own minimum", async () => {
    const { backend, replicas } = await setUp({ min: 0 });
    await backend.scaleTo(3, contextAt());
    expect(await replicas()).toBe(3);
  });

  it('goes on waking a target whose first raise fails, as the floor has turned its HPA off', async () => {
    const { kubeConfig, namespace, floor, replicas } = await setUp({ min: 0 });
    const proxy = await startFaultyProxy(kubeConfig);
    const create = () => loopOn(hpa({ namespace, name: NAME, kubeConfig: proxy.kubeConfig }), 30, { minReplicas: 0 });
    const { tick, said } = create();
    proxy.refuseWrites('unavailable', '/scale');
    await tick().then(tick);
    expect([await floor(), await replicas(), said('hpa-disabled')]).toEqual([3, 0, []]);
    expect(said('hpa-raise-delayed')).toEqual([expect.stringContaining('each tick tries')]);

    proxy.refuseWrites(undefined);
    await create().tick();
    expect(await replicas()).toBe(3);
    expect((await tick()).outcome).toEqual({ status: 'unchanged' });
  });

  it('warns of an HPA that an operator manages', async () => {
    const { backend, patchHpa, deployment } = await setUp();
    const { uid } = (await deployment()).metadata;
    const owner = { apiVersion: 'apps/v1', kind: 'Deployment', name: NAME, uid, controller: true };
    await patchHpa({ metadata: { ownerReferences: [owner] } });

    const context = contextAt();
    await backend.observe(context);
    expect(context.notices).toMatchObject([{ code: 'hpa-has-owner' }]);
  });

  it('names an HPA that does not exist', async () => {
    const { backend } = await setUp({ name: 'lama' });
    const error = { code: 'not-found', message: expect.stringContaining('"lama"') };
    await expect(backend.observe(contextAt())).rejects.toMatchObject(error);
  });

  describe('without a documented right', () => {
    const cases = withEachRightRemoved(RULES.slice(0, 3)).filter(
      ({ verb, resource }) => verb !== 'watch' && (verb !== 'list' || resource === 'pods'),
    );
    const optional = cases.find(({ verb, resource }) => verb === 'patch' && resource === 'deployments/scale');

    it.each(cases.filter((one) => one !== optional))('names $verb $resource', async ({ verb, resource, rules }) => {
      const { backend } = await setUp({ rules });
      const error = await failureOf(() => backend.observe(contextAt()).then(() => backend.scaleTo(5, contextAt())));
      expect(error.code).toBe('permission-denied');
      expect(error.message).toContain(`Not allowed to ${verb} ${resource} `);
    });

    it('leaves an HPA at zero turned on if it may not wake the target, and fails its check', async () => {
      const { backend, floor } = await setUp({ min: 0, rules: optional.rules });
      await expect(backend.scaleTo(5, contextAt())).rejects.toMatchObject({ code: 'permission-denied' });
      expect(await floor()).toBe(0);
      const errors = (await backend.check(contextAt())).filter(({ level }) => level === 'error');
      expect(errors).toMatchObject([{ message: expect.stringContaining('deployments/scale') }]);
    });

    it('leaves the raise to the HPA if it may not patch the target', async () => {
      const { backend, replicas } = await setUp({ rules: optional.rules });
      const context = contextAt();
      expect(await backend.scaleTo(5, context)).toEqual({ accepted: 5 });
      await eventually(async () => expect(await replicas()).toBe(5));
      expect(context.notices).toMatchObject([{ code: 'mode-annotation-unread' }, { code: 'hpa-raise-delayed' }]);
    });
  });
});
