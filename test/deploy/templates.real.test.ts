import { expect, it } from 'vitest';
import { documentedRules, loadYaml } from '../../packages/backends/src/kubernetes/kubeconfig.fixture.js';
import { describeWith } from '../programs/process.fixture.js';
import { alertRules, CHART, manual, render, run } from './chart.fixture.js';

const IN_ML = { namespace: 'ml', name: 'llama' };
const CLAIMS = documentedRules('prescale-claims');
const valuesWith = (backend: object, config = {}, rbac = {}) => ({
  config: { workloads: [{ name: 'llama', backend, maxReplicas: 9 }], ...config },
  rbac: { namespaces: ['ml', 'unused'], ...rbac },
});
const find = (objects, kind: string) => objects.find((object) => object.kind === kind);

function rightsIn(rules) {
  const rights = rules.flatMap(({ apiGroups, resources, verbs }) =>
    resources.flatMap((resource) => verbs.map((verb) => `${verb} ${apiGroups}/${resource}`)),
  );
  return [...new Set(rights)].sort();
}

const isHook = ({ annotations }) => annotations?.['helm.sh/hook'] !== undefined;

/** What the roles grant for good in a namespace, or without one in the whole cluster. */
const granted = (objects, namespace?: string) =>
  rightsIn(
    objects
      .filter(({ metadata }) => metadata.namespace === namespace && !isHook(metadata))
      .flatMap(({ rules = [] }) => rules),
  );

describeWith(['helm'], 'the chart', () => {
  it('lints, and renders the values in the manual', async () => {
    expect(await run('helm', ['lint', '--strict', CHART])).toContain('0 chart(s) failed');
    const { spec } = find(await render(/```yaml\n(.*?)```/s.exec(manual('guides/deploying'))[1]), 'Deployment');
    expect(spec.replicas).toBe(2);
    expect(spec.template.spec.volumes[1].secret.secretName).toBe('prometheus');
  });

  it.each([
    [{ hpa: IN_ML }, 'prescale-hpa'],
    [{ scale: IN_ML }, 'prescale-scale'],
    [{ spill: { backends: [{ scale: IN_ML }, { mig: { name: 'spare' } }] } }, 'prescale-scale'],
    [{ spill: { tiers: [{ backend: { mig: { name: 'spare' } } }, { backend: { scale: IN_ML } }] } }, 'prescale-scale'],
    [{ knative: IN_ML }, 'prescale-knative'],
    [{ keda: IN_ML }, 'prescale-keda'],
    [{ gke: { recordNamespace: 'ml' } }, 'prescale-record'],
  ])('grants for %j just what the manual lists', async (backend, role) => {
    const objects = await render(valuesWith(backend));
    expect(granted(objects, 'ml')).toEqual(rightsIn(documentedRules(role)));
    expect(granted(objects, 'prescale')).toEqual(rightsIn(documentedRules('prescale-copies')));
    expect([granted(objects, 'unused'), granted(objects)]).toEqual([[], []]);
  });

  it("grants ack what gke gets to record a pool's minimum", async () => {
    const rightsOf = async (type) => granted(await render(valuesWith({ [type]: { recordNamespace: 'ml' } })), 'ml');
    expect(await rightsOf('ack')).toEqual(await rightsOf('gke'));
  });

  it('grants rights in the whole cluster for pools, and to drain only if asked', async () => {
    const pools = [{ name: 'l4', backend: { placeholders: { namespace: 'ml', name: 'l4' } } }];
    const objects = await render(valuesWith({ keda: {} }, { pools }));
    expect(granted(objects)).toEqual(rightsIn([...documentedRules('prescale-nodes'), ...CLAIMS]));
    expect(granted(objects, 'ml')).toEqual(rightsIn(documentedRules('prescale-placeholders')));
    const draining = await render(valuesWith({ gke: {} }, {}, { drainNodes: true }));
    expect(granted(draining)).toEqual(rightsIn([...documentedRules('prescale-gke'), ...CLAIMS]));
  });

  it.each([
    [{ capacityBuffer: IN_ML }, 'ml', 'prescale-buffer', 'prescale-watch-nodes'],
    [{ karpenter: { nodePool: 'l4' } }, 'default', 'prescale-stockouts', 'prescale-karpenter'],
    [
      { spill: { tiers: [{ backend: { karpenter: { nodePool: 'l4' } } }, { backend: { asg: { name: 'spare' } } }] } },
      ...['default', 'prescale-stockouts', 'prescale-karpenter'],
    ],
  ])('grants for %j just what its page lists', async (backend, namespace, role, clusterRole) => {
    const objects = await render(valuesWith(backend));
    expect(granted(objects, namespace)).toEqual(rightsIn(documentedRules(role)));
    expect(find(objects, 'ClusterRole').rules).toEqual(expect.arrayContaining(documentedRules(clusterRole)));
    expect(granted(objects)).toEqual(rightsIn([...documentedRules(clusterRole), ...CLAIMS]));
  });

  it('refuses a namespace that is not listed, and a misspelt value', async () => {
    await expect(render(valuesWith({ hpa: IN_ML }, {}, { namespaces: [] }))).rejects.toThrow('rbac.namespaces');
    await expect(render({ replica: 1 })).rejects.toThrow('replica');
  });

  it.each([
    ['wrkloads', { wrkloads: [] }],
    ['maxReplica', { workloads: [{ name: 'a', backend: { hpa: IN_ML }, maxReplica: 1 }] }],
    ['stepDownEvry', { workloads: [{ name: 'a', backend: { hpa: { ...IN_ML, stepDownEvry: '1s' } } }] }],
  ])('H12: refuses the misspelt key %s', async (key, config) => {
    await expect(render(valuesWith({ hpa: IN_ML }, config))).rejects.toThrow(key);
  });

  it("H12: grants the rights to a custom kind, and lets a plugin's options pass", async () => {
    const scale = { ...IN_ML, apiVersion: 'leaderworkerset.x-k8s.io/v1', kind: 'LeaderWorkerSet' };
    const objects = await render(valuesWith({ scale }, { plugins: ['./redis.js'], store: { redis: { db: 1 } } }));
    expect(granted(objects, 'ml')).toContain('patch leaderworkerset.x-k8s.io/leaderworkersets/scale');
  });

  it('H12: grants discovery its rights in its own namespaces, and runs with no workloads', async () => {
    const kinds = [{ kind: 'Policy', apiVersion: 'example.com/v1' }];
    const objects = await render({ config: { discovery: { namespaces: ['ml'], kinds } }, releaseOnUninstall: false });
    expect(granted(objects, 'ml')).toEqual(
      expect.arrayContaining([
        'watch autoscaling/horizontalpodautoscalers',
        'watch example.com/policies',
        'patch example.com/policies/scale',
      ]),
    );
    expect([granted(objects), find(objects, 'Job'), find(objects, 'Deployment').spec.replicas]).toEqual([
      [],
      undefined,
      2,
    ]);
  });

  it('takes a bare off for the mode, and restarts the pods only for what is read once', async () => {
    const [before, off, moved] = await Promise.all([
      render('config: { workloads: [{ name: a, backend: { mig: {} } }] }'),
      render('config: { mode: off, workloads: [{ name: a, mode: off, backend: { mig: {} } }] }'),
      render('config: { workloads: [{ name: a, backend: { mig: {} } }], ownership: { leases: { namespace: b } } }'),
    ]);
    const config = loadYaml(find(off, 'ConfigMap').data['prescale.yaml']);
    expect(config).toMatchObject({ mode: 'off', workloads: [{ mode: 'off' }], server: { host: '0.0.0.0' } });
    expect(find(off, 'Deployment')).toEqual(find(before, 'Deployment'));
    expect(find(moved, 'Deployment')).not.toEqual(find(before, 'Deployment'));
  });

  it('hands over the alerts and the dashboard', async () => {
    const on = { enabled: true, labels: { release: 'monitoring' } };
    const prometheusRule = { ...on, runbookUrl: 'https://wiki.example/runbook' };
    const objects = await render({ serviceMonitor: on, prometheusRule, dashboard: on });
    const { metadata, spec } = find(objects, 'PrometheusRule');
    expect(metadata.labels.release).toBe('monitoring');
    expect(spec.groups[0].rules.map(({ expr }) => expr)).toEqual(alertRules().map(({ expr }) => expr));
    expect(spec.groups[0].rules[0].annotations.runbook_url).toBe('https://wiki.example/runbook#prescaledown');
    expect(find(objects, 'Service').metadata.labels).toMatchObject(
      find(objects, 'ServiceMonitor').spec.selector.matchLabels,
    );
    expect(JSON.parse(objects.find(({ data }) => data?.['prescale.json']).data['prescale.json']).uid).toBe('prescale');
  });
});
