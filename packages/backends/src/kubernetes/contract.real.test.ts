import { backendContract, storeContract } from '@prescale/core/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLUSTER_PROGRAMS } from '../../../../test/programs/cluster.fixture.js';
import { FROZEN_LABEL } from '../../../../test/programs/kubelet.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { joinCluster } from '../../../../test/programs/shared-cluster.fixture.js';
import { createWorkload, eventually, NAME } from '../../../../test/programs/workload.fixture.js';
import { systemHooks } from '../shared/system-hooks.fixture.js';
import { REFUSALS, startFaultyProxy } from './faulty-proxy.fixture.js';
import { clusterStore, hpa, scale } from './index.js';
import { documentedRules, kubeConfigFrom } from './kubeconfig.fixture.js';

describeWith(CLUSTER_PROGRAMS, 'on a real control plane, behind a faulty proxy', () => {
  let cluster;
  beforeAll(async () => void (cluster = await joinCluster()));
  afterAll(() => cluster?.stop());

  /** A Deployment whose new pods stay unready until `settle`, and a backend with only the rights of `role`. */
  async function start(role, create, { hasHpa = false } = {}) {
    const workload = await createWorkload(cluster);
    const { namespace, pathOf, listPods, deployment, floor } = workload;
    const { template } = workload.podSet(3);
    const labels = { ...template.metadata.labels, [FROZEN_LABEL]: 'yes' };
    await workload.createDeployment(3, { template: { ...template, metadata: { labels } } });
    if (hasHpa) {
      workload.setLoad(1);
      await workload.createHpa(3, 12);
    }

    const thaw = ({ metadata: { name } }) =>
      cluster.kube.patch(`${pathOf('/api/v1', 'pods')}/${name}`, { metadata: { labels: { [FROZEN_LABEL]: null } } });
    const settle = () =>
      eventually(async () => {
        const pods = await listPods();
        await Promise.all(pods.filter(({ metadata }) => metadata.labels[FROZEN_LABEL]).map(thaw));
        const { spec, status } = await deployment();
        const count = hasHpa ? await floor() : spec.replicas;
        expect([spec.replicas, status.readyReplicas, pods.length]).toEqual([count, count, count]);
      });
    const [kubeconfig] = await Promise.all([workload.kubeconfigWith(documentedRules(role)), settle()]);
    const { kubeConfig, ...faults } = await startFaultyProxy(kubeConfigFrom(kubeconfig));
    return { ...faults, backend: create({ namespace, name: NAME, kubeConfig }), settle, machines: workload.replicas };
  }

  const deploymentScale = (options) => scale({ ...options, kind: 'Deployment' });
  describe.each([
    ['hpa', () => start('prescale-hpa', hpa, { hasHpa: true })],
    ['scale', () => start('prescale-scale', deploymentScale)],
  ])('%s keeps the contract of a backend', (_, create) => {
    for (const { name, run } of backendContract(create, systemHooks(REFUSALS))) it(name, run);
  });

  describe('clusterStore keeps the contract of a store', () => {
    async function startStore() {
      const { namespace, kubeconfigWith } = await createWorkload(cluster);
      const kubeconfig = await kubeconfigWith(documentedRules('prescale-copies'));
      const proxy = await startFaultyProxy(kubeConfigFrom(kubeconfig));
      const open = () => clusterStore({ namespace, kubeConfig: proxy.kubeConfig });
      return { ...proxy, open, store: open() };
    }
    const { timeout, hang, fail } = systemHooks(REFUSALS);
    const hooks = { timeout, hang, fail, reopen: ({ open }) => open() };
    for (const { name, run } of storeContract(startStore, hooks)) it(name, run);
  });
});
