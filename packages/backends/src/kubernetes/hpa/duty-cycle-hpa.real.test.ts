import { afterAll, beforeAll, expect, it } from 'vitest';
import { CLUSTER_PROGRAMS } from '../../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../../test/programs/process.fixture.js';
import { joinCluster } from '../../../../../test/programs/shared-cluster.fixture.js';
import { createWorkload, eventually, NAME } from '../../../../../test/programs/workload.fixture.js';
import { dutyCycleHpa } from '../index.js';

describeWith(CLUSTER_PROGRAMS, 'dutyCycleHpa, on a real control plane', () => {
  let cluster;
  beforeAll(async () => void (cluster = await joinCluster()));
  afterAll(() => cluster?.stop());

  it.each([
    ['duty cycle', { dutyCycle: 340, millicores: 10 }, 5],
    ['CPU', { dutyCycle: 10, millicores: 270 }, 4],
  ])('is accepted, and scales on %s', async (_, { dutyCycle, millicores }, count) => {
    const { namespace, pathOf, podSet, createDeployment, setLoad, setMillicores, replicas } =
      await createWorkload(cluster);
    const { template } = podSet(1);
    template.spec.containers[0].resources.requests = { cpu: '100m' };
    setLoad(dutyCycle);
    setMillicores(millicores);
    await createDeployment(1, { template });
    const manifest = dutyCycleHpa({ namespace, name: NAME, maxReplicas: 12 });
    await cluster.kube.create(pathOf('/apis/autoscaling/v2', 'horizontalpodautoscalers'), manifest);
    await eventually(async () => expect(await replicas()).toBe(count));
  });
});
