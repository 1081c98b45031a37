import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { connectAsKeda } from '../../packages/backends/src/keda/client.fixture.js';
import { spawnBin } from '../../packages/cli/src/cli.fixture.js';
import { SERVED, SERVED_WORKLOAD } from '../../packages/cli/src/plugins/served.fixture.js';
import { findProgram } from '../programs/catalog.mjs';
import { type Cluster, CLUSTER_PROGRAMS, startCluster } from '../programs/cluster.fixture.js';
import { describeWith, freePorts } from '../programs/process.fixture.js';
import { startServer } from '../programs/server.fixture.js';
import { createWorkload, eventually, NAME } from '../programs/workload.fixture.js';
import { alertRules, CHART, manual, run, scopeOfTest, startScraping } from './chart.fixture.js';
import { FORBIDDEN, installWithDiscovery } from './discovery.fixture.js';

const ACCOUNT = 'system:serviceaccount:prescale:prescale';

let cluster: Cluster;

/** The chart in a restricted namespace, and a process that runs as its pod would: one HPA, and one ScaledObject. */
async function install() {
  const { kube } = cluster;
  const { keep, write } = scopeOfTest();
  const [port, kedaPort] = await freePorts(2);
  const [underHpa, underKeda] = [await createWorkload(cluster), await createWorkload(cluster)];
  underHpa.setLoad(1);
  await Promise.all([underHpa.createDeployment(2), underHpa.createHpa(2, 20), createScaledObject(underKeda)]);

  const demand = { llama: 30, whisper: 120 };
  const source = keep(
    await startServer(({ url }) => {
      const result = [
        { metric: {}, value: [Date.now() / 1000, `${demand[Object.keys(demand)[url.searchParams.get('query')]]}`] },
      ];
      const data = url.pathname.endsWith('range')
        ? { resultType: 'matrix', result: [] }
        : { resultType: 'vector', result };
      return { body: { status: 'success', data } };
    }),
  );
  const sizing = { capacityPerReplica: 10, targetUtilization: 1, interval: '1s', saveEvery: '1s', lead: '2s' };
  const workload = (name: string, backend: object, maxReplicas: number) => {
    const prometheus = { url: source.url, query: `${Object.keys(demand).indexOf(name)}` };
    return { name, demand: { prometheus }, backend, maxReplicas, ...sizing };
  };
  // Its one replica misses the objective for every request, which gives the capacity and the goal something to show.
  const slow = {
    ...SERVED_WORKLOAD,
    ...{ name: 'slow', interval: '1s', lead: '2s', goal: '0.1%', backend: { fixed: { count: 1 } }, maxReplicas: 1 },
    demand: { served: { live: { firstToken: { within: [{ ms: 2000, share: 0 }] } } } },
  };
  const values = write('values.yaml', {
    rbac: { namespaces: [underHpa.namespace, underKeda.namespace] },
    config: {
      plugins: [write('served.mjs', SERVED)],
      server: { host: '127.0.0.1', port },
      keda: { host: '127.0.0.1', port: kedaPort },
      workloads: [
        workload('llama', { hpa: { namespace: underHpa.namespace, name: NAME, stepDownEvery: '0s' } }, 6),
        workload('whisper', { keda: { namespace: underKeda.namespace, name: NAME } }, 20),
        slow,
      ],
    },
  });
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await kube.create('/api/v1/namespaces', { metadata: { name: 'prescale', labels } });
  const helm = (...args: string[]) => run('helm', [...args, '-n', 'prescale'], { KUBECONFIG: cluster.kubeconfig });
  await helm('install', 'prescale', CHART, '-f', values, '--wait', '--timeout=90s');

  const mountConfig = async () =>
    write('prescale.yaml', (await kube.get('/api/v1/namespaces/prescale/configmaps/prescale')).data['prescale.yaml']);
  const { status } = await kube.create('/api/v1/namespaces/prescale/serviceaccounts/prescale/token', { spec: {} });
  const env = { KUBECONFIG: cluster.kubeconfigFor(status.token) };
  const file = await mountConfig();
  return { underHpa, underKeda, demand, port, kedaPort, helm, mountConfig, file, env };
}

/** KEDA's object and the HPA that it would make, at 11 replicas. */
async function createScaledObject(workload) {
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  await cluster.kube.create('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    metadata: { name: 'scaledobjects.keda.sh' },
    spec: {
      group: 'keda.sh',
      scope: 'Namespaced',
      names: { kind: 'ScaledObject', plural: 'scaledobjects' },
      versions: [{ name: 'v1alpha1', served: true, storage: true, schema }],
    },
  });
  const spec = { scaleTargetRef: { name: NAME }, triggers: [{ type: 'external', metadata: { workload: 'whisper' } }] };
  const object = { apiVersion: 'keda.sh/v1alpha1', kind: 'ScaledObject', metadata: { name: NAME }, spec };
  await eventually(() => cluster.kube.create(workload.pathOf('/apis/keda.sh/v1alpha1', 'scaledobjects'), object));
  await workload.createDeployment(11);
  await eventually(async () => expect((await workload.deployment()).status.replicas).toBe(11));
  workload.setLoad(12);
  await workload.createHpa(1, 20);
}

async function isAllowed(right: string, namespace?: string) {
  const [verb, path, group] = right.split(' ');
  const [resource, subresource] = path.split('/');
  const spec = { user: ACCOUNT, resourceAttributes: { verb, resource, subresource, group, namespace } };
  return (await cluster.kube.create('/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec })).status.allowed;
}

/** Each query of the dashboard as Grafana would send it, and each metric of an alert. */
function monitoringQueries() {
  const { panels, templating } = JSON.parse(readFileSync(join(CHART, 'monitoring', 'dashboard.json'), 'utf8'));
  const ofPanels = panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));
  const ofVariables = templating.list
    .slice(1)
    .map(({ query }) => query.replace(/label_values\((.*), (\w+)\)/, '$1 and on ($2) {$2!=""}'));
  const ofAlerts = alertRules().flatMap(({ expr }) => expr.match(/\b(prescale_\w+|up)(\{.*?\})?/g));
  const all = [...ofPanels, ...ofVariables, ...ofAlerts];
  return [...new Set(all)].map((query) =>
    query.replaceAll('$__rate_interval', '1m').replace(/\$(namespace|workload)/g, '.*'),
  );
}

/** Runs the commands that the runbook gives under a heading, as an administrator. */
function followRunbook(heading: string) {
  const [, commands] = /```sh\n(.*?)```/s.exec(manual('runbook').split(`# ${heading}\n`)[1]);
  const env = { PATH: dirname(findProgram('kubectl')), KUBECONFIG: cluster.kubeconfig };
  return run('/bin/sh', ['-ec', commands], env);
}

describeWith([...CLUSTER_PROGRAMS, 'helm', 'kubectl', 'prometheus'], 'the installed chart', () => {
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  it('works under its own account, is monitored, and can be removed', { timeout: 300_000 }, async () => {
    const { kube } = cluster;
    const { underHpa, underKeda, demand, port, kedaPort, helm, mountConfig, file, env } = await install();
    const { child, output, finished } = spawnBin(['run', file], env);
    const prometheus = await startScraping(port);
    const itemsOf = async (path: string) => (await kube.get(path)).items;
    const leases = () => itemsOf('/apis/coordination.k8s.io/v1/namespaces/prescale/leases');
    const configMaps = async () =>
      (await itemsOf('/api/v1/namespaces/prescale/configmaps')).map(({ metadata }) => metadata.name);

    // It scales, holds Leases, saves, records Events, and passes the pod's probes.
    await eventually(async () => expect(await underHpa.readyPods(), output.stderr).toBe(3));
    expect(await leases()).toHaveLength(2);
    await eventually(async () => expect((await configMaps()).join()).toMatch(/llama.*whisper/));
    const eventsPath = underHpa.pathOf('/api/v1', 'events');
    await eventually(async () =>
      expect((await itemsOf(eventsPath)).map(({ message }) => message).join()).toContain('2 -> 3'),
    );
    const [container] = (await kube.get('/apis/apps/v1/namespaces/prescale/deployments/prescale')).spec.template.spec
      .containers;
    expect(container.ports.map(({ containerPort }) => containerPort)).toEqual([port, kedaPort]);
    for (const probe of ['startupProbe', 'livenessProbe', 'readinessProbe']) {
      await eventually(async () =>
        expect((await fetch(`http://127.0.0.1:${port}${container[probe].httpGet.path}`)).status).toBe(200),
      );
    }

    // The real HPA ignores 12 at 11 replicas, and heeds what prescale says in its place.
    await eventually(async () => expect((await underKeda.hpa()).status.currentMetrics).toHaveLength(1));
    expect(await underKeda.replicas()).toBe(11);
    underKeda.setLoad(await connectAsKeda(kedaPort, 'whisper').count());
    await eventually(async () => expect(await underKeda.replicas()).toBe(13));

    // A limit, a revert and new pods give every series something to show.
    demand.llama = 90;
    await eventually(async () => expect(await underHpa.floor()).toBe(6));
    await underHpa.patchHpa({ spec: { minReplicas: 2 } });
    for (const query of monitoringQueries()) {
      await eventually(async () => expect(await prometheus.query(query), query).not.toEqual([]));
    }

    // The account can do nothing more.
    const everywhere = [
      'get secrets',
      'list secrets',
      'create pods',
      'delete pods',
      'create pods/exec',
      'patch deployments apps',
      'create roles rbac.authorization.k8s.io',
      'delete horizontalpodautoscalers autoscaling',
    ];
    const refused = [
      ...['prescale', underHpa.namespace].flatMap((namespace) => everywhere.map((right) => [right, namespace])),
      ['get configmaps', underHpa.namespace],
      ['patch deployments/scale apps', underKeda.namespace],
      ['get horizontalpodautoscalers autoscaling', 'default'],
      ['list nodes'],
      ['list pods'],
    ];
    for (const [right, namespace] of refused)
      expect(await isAllowed(right, namespace), `${right} in ${namespace}`).toBe(false);
    expect(await isAllowed('patch deployments/scale apps', underHpa.namespace)).toBe(true);

    // The off switch reaches the process through the ConfigMap, and turning it on again does too.
    await helm('upgrade', 'prescale', CHART, '--reuse-values', '--set', 'config.mode=off');
    await mountConfig();
    await eventually(async () => expect((await underHpa.hpa()).metadata.annotations).toBeUndefined());
    expect(await underHpa.floor()).toBe(2);
    await helm('upgrade', 'prescale', CHART, '--reuse-values', '--set', 'config.mode=active');
    await mountConfig();
    await eventually(async () => expect(await underHpa.floor()).toBe(6));

    child.kill('SIGTERM');
    expect((await finished).status).toBe(0);
    expect(output.stderr).not.toMatch(/permission|not allowed|forbidden|-failed/i);

    // With prescale gone and its hook passed over, the runbook's commands bring back what was there.
    await helm('uninstall', 'prescale', '--no-hooks');
    await followRunbook('An HPA');
    const { metadata, spec } = await underHpa.hpa();
    expect([spec.minReplicas, metadata.annotations]).toEqual([2, undefined]);
    await followRunbook('State and Leases');
    expect([await configMaps(), await leases()]).toEqual([['kube-root-ca.crt'], []]);

    const annotations = { 'prescale/cordoned': 'idle', 'prescale/cordoned-at': new Date().toISOString() };
    const [ours, theirs] = ['ours', 'theirs'];
    await kube.create('/api/v1/nodes', { metadata: { name: ours, annotations }, spec: { unschedulable: true } });
    await kube.create('/api/v1/nodes', { metadata: { name: theirs }, spec: { unschedulable: true } });
    const pod = {
      metadata: { name: 'holder', labels: { 'prescale/placeholder': 'l4' } },
      spec: underHpa.podSet(1).template.spec,
    };
    await kube.create(underHpa.pathOf('/api/v1', 'pods'), pod);
    await followRunbook('Nodes and placeholders');
    const cordoned = (await itemsOf('/api/v1/nodes')).filter(({ spec }) => spec.unschedulable);
    expect(cordoned.map(({ metadata }) => metadata.name)).toEqual([theirs]);
    expect(await itemsOf('/api/v1/pods?labelSelector=prescale/placeholder')).toEqual([]);
  });

  it('scales what teams annotate, refuses their mistakes, and hands all back', { timeout: 300_000 }, async () => {
    const { team, start, annotate, floorOf, notesOf, refusals, queries, check, uninstall } =
      await installWithDiscovery(cluster);
    const OPTED_IN = { 'prescale/capacity-per-replica': '10' };
    const OPTED_OUT = { 'prescale/capacity-per-replica': null };
    const copies = [await start(), await start()];
    const owned = () =>
      Promise.all(copies.map(async ({ status }) => (await status()).workloads.filter(({ owned }) => owned).length));

    // Its annotation went while prescale was down.
    await eventually(async () =>
      expect([await floorOf('abandoned'), await notesOf('abandoned')]).toEqual([2, undefined]),
    );
    await eventually(async () => expect(await floorOf('listed')).toBe(5));

    const began = Date.now();
    await Promise.all([
      annotate('llama', OPTED_IN),
      ...Object.entries(FORBIDDEN).map(([name, notes]) => annotate(name, { ...OPTED_IN, ...notes })),
    ]);
    await eventually(async () => expect(await floorOf('llama')).toBe(5));
    expect(Date.now() - began).toBeLessThan(10_000);
    await eventually(async () => expect(await team.replicas()).toBe(5));

    // Each mistake gets one Event between the two copies, and nothing more.
    await Promise.all([
      annotate('listed', OPTED_IN),
      annotate('brief', OPTED_IN),
      annotate('llama', { 'prescale/laed': '1m' }),
    ]);
    const faulty = [...Object.keys(FORBIDDEN), 'listed', 'llama'].sort();
    await eventually(async () => expect(await refusals()).toEqual(faulty));
    await eventually(async () => expect(await floorOf('brief')).toBe(5));
    await eventually(async () => expect((await owned()).sort()).toEqual([1, 2]));
    for (const name of Object.keys(FORBIDDEN)) expect(await floorOf(name), name).toBe(2);
    expect(
      queries().filter((query) => query.includes('{') && !query.includes(`namespace="${team.namespace}"`)),
    ).toEqual([]);

    await annotate('brief', OPTED_OUT);
    await eventually(async () => expect([await floorOf('brief'), await notesOf('brief')]).toEqual([2, undefined]));
    expect([await floorOf('llama'), await refusals()]).toEqual([5, faulty]);

    const { checks } = JSON.parse((await check()).stdout);
    const { notices } = checks.find(({ part }) => part === 'discovery');
    expect(notices.map(({ code }) => code)).toEqual(faulty.map(() => 'annotation-refused'));

    await uninstall(copies);
    expect([await floorOf('llama'), await floorOf('listed')]).toEqual([2, 2]);
    expect([await notesOf('llama'), await notesOf('listed')]).toEqual([
      { ...OPTED_IN, 'prescale/laed': '1m' },
      OPTED_IN,
    ]);
    for (const { output } of copies) expect(output.stderr).not.toMatch(/permission|Not allowed to|discovery-failed/);
  });
});
