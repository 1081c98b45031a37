import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { run, scopeOfTest } from '../../../../test/deploy/chart.fixture.js';
import { createWorkload, NAME } from '../../../../test/programs/workload.fixture.js';
import { hpa } from './index.js';
import { documentedRules, kubeConfigFrom } from './kubeconfig.fixture.js';

/** A team's own chart, of a Deployment and an HPA with a minimum of 2, installed by Helm and steered by `hpa`. */
export async function installRelease(cluster, spec = {}) {
  const workload = await createWorkload(cluster);
  const { namespace, podSet, setLoad } = workload;
  const { folder, write } = scopeOfTest();
  mkdirSync(join(folder, 'templates'));
  write('Chart.yaml', { apiVersion: 'v2', name: NAME, version: '1.0.0' });
  const target = { apiVersion: 'apps/v1', kind: 'Deployment' };
  write('templates/deployment.yaml', { ...target, metadata: { name: NAME }, spec: podSet(undefined) });
  const external = { metric: { name: 'load' }, target: { type: 'AverageValue', averageValue: '1' } };
  const own = {
    scaleTargetRef: { ...target, name: NAME },
    minReplicas: 2,
    maxReplicas: 20,
    metrics: [{ type: 'External', external }],
  };

  let revision = 0;
  function upgrade(change = {}) {
    const metadata = { name: NAME, labels: { revision: `${++revision}` } };
    const kind = { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' };
    write('templates/hpa.yaml', { ...kind, metadata, spec: { ...own, ...spec, ...change } });
    return run('helm', ['upgrade', '--install', NAME, folder, '-n', namespace], { KUBECONFIG: cluster.kubeconfig });
  }
  setLoad(1);
  await upgrade();
  const kubeConfig = kubeConfigFrom(await workload.kubeconfigWith(documentedRules('prescale-hpa')));
  const options = { namespace, name: NAME, kubeConfig };
  return { ...workload, upgrade, options, backend: hpa({ ...options, stepDownPercent: 100, stepDownEvery: '0s' }) };
}
