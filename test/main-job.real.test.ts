import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CLUSTER_PROGRAMS } from './programs/cluster.fixture.js';
import { createScope, describeWith, startProgram } from './programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from './programs/prometheus.fixture.js';
import { joinCluster } from './programs/shared-cluster.fixture.js';
import { createWorkload, eventually, NAME } from './programs/workload.fixture.js';

const BIN = fileURLToPath(new URL('../packages/cli/dist/bin.js', import.meta.url));

// A replica serves 7 requests a second at the default target of 70%: the quiet hours need 2, and the spike 10.
const CAPACITY_PER_REPLICA = 10;
const [QUIET, SPIKE] = [10, 70];
const [QUIET_REPLICAS, SPIKE_REPLICAS] = [2, 10];

/** A week of quiet demand with a spike of 45 minutes each day. Today's is a few minutes away, and not in the data. */
function weekBeforeSpike() {
  const now = Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;
  const spikeAt = now + 7 * MINUTE_MS;
  const isSpike = (time: number) => (time - spikeAt + 8 * DAY_MS) % DAY_MS < 45 * MINUTE_MS;
  const valueAt = (time: number) => (isSpike(time) ? SPIKE : QUIET) * (1 + 0.02 * Math.sin(time));
  // The minutes up to the spike stand in for the scrapes that would be made while the test runs.
  return { series: 'demand', from: now - 7 * DAY_MS - HOUR_MS, to: spikeAt - MINUTE_MS, stepMs: MINUTE_MS, valueAt };
}

/** Demand that has been quiet for some minutes, and stays so. */
function quietOnly() {
  const now = Date.now();
  return { series: 'demand', from: now - 5 * MINUTE_MS, to: now + HOUR_MS, stepMs: 15_000, valueAt: () => QUIET };
}

describeWith([...CLUSTER_PROGRAMS, ...PROMETHEUS_PROGRAMS], 'prescale run', () => {
  let cluster;
  beforeAll(async () => void (cluster = await joinCluster()));
  afterAll(() => cluster?.stop());

  /** A Prometheus with `backfill`, and a Deployment whose HPA sees only the quiet demand. */
  async function setUp(backfill) {
    const { folder, keep, stop } = createScope();
    onTestFinished(stop);
    const prometheus = keep(await startPrometheus([backfill]));
    const workload = await createWorkload(cluster);
    workload.setLoad(QUIET_REPLICAS);
    await workload.createDeployment(QUIET_REPLICAS);
    await workload.createHpa(QUIET_REPLICAS, 30);

    function run(flags: string[], { query = 'sum(demand)', kubeconfig = cluster.kubeconfig, ...keys } = {}) {
      const config = {
        name: NAME,
        demand: { prometheus: { url: prometheus.url, query } },
        backend: { hpa: { namespace: workload.namespace, name: NAME, stepDownEvery: '1s' } },
        capacityPerReplica: CAPACITY_PER_REPLICA,
        lead: '10m',
        maxReplicas: 30,
        ...keys,
      };
      writeFileSync(join(folder, 'prescale.yaml'), JSON.stringify({ workloads: [config] }));
      const options = { cwd: folder, env: { KUBECONFIG: kubeconfig, HOME: folder } };
      return keep(startProgram(process.execPath, [BIN, 'run', 'prescale.yaml', ...flags], options));
    }

    async function runOnce(flags: string[] = [], keys = {}) {
      const { exited, output } = run(['--once', ...flags], keys);
      return { status: await exited, ...output };
    }

    const settlesAt = (count: number) =>
      eventually(async () =>
        expect([await workload.floor(), await workload.replicas(), await workload.readyPods()]).toEqual(
          Array(3).fill(count),
        ),
      );
    return { ...workload, prometheus, run, runOnce, settlesAt };
  }

  describe('with the daily spike a few minutes away', () => {
    it('raises the floor while demand is low, and the HPA adds pods that become Ready', async () => {
      const { run, floor, hpa, readyPods, kubeconfigWith } = await setUp(weekBeforeSpike());
      // With no right to scale the Deployment, every new pod is the HPA controller's doing.
      const kubeconfig = await kubeconfigWith([
        { apiGroups: ['autoscaling'], resources: ['horizontalpodautoscalers'], verbs: ['get', 'patch'] },
        { apiGroups: ['apps'], resources: ['deployments/scale'], verbs: ['get'] },
        { apiGroups: [''], resources: ['pods'], verbs: ['list'] },
      ]);
      const prescale = run([], { kubeconfig });

      await eventually(async () =>
        expect(await floor(), prescale.output.stderr).toBeGreaterThanOrEqual(SPIKE_REPLICAS),
      );
      await eventually(async () => expect(await readyPods()).toBe(await floor()));
      const raised = await floor();
      expect((await hpa()).metadata.annotations).toMatchObject({ 'prescale/original-min-replicas': '2' });

      expect(await prescale.stop('SIGTERM')).toBe(0);
      expect(await floor()).toBe(raised);
      expect(raised, 'far more than the spike needs').toBeLessThanOrEqual(1.5 * SPIKE_REPLICAS);
    });

    it('decides the same with --dry-run and writes nothing, where --once leaves the decision in force', async () => {
      const { runOnce, hpa, deployment, floor } = await setUp(weekBeforeSpike());
      const written = async () => {
        const [{ spec, metadata }, target] = [await hpa(), await deployment()];
        const writers = [...metadata.managedFields, ...target.metadata.managedFields].map(({ manager }) => manager);
        return [spec, metadata.annotations, target.metadata.generation, writers.includes('prescale')];
      };
      await eventually(async () => expect((await deployment()).status.readyReplicas).toBe(QUIET_REPLICAS));
      const before = await written();

      const dry = await runOnce(['--dry-run']);
      expect(dry.status, dry.stderr).toBe(0);
      expect(JSON.parse(dry.stdout).workload).toBe(NAME);
      expect(JSON.parse(dry.stdout).desired).toBeGreaterThanOrEqual(SPIKE_REPLICAS);
      expect(await written()).toEqual(before);

      const live = await runOnce();
      expect(live.status, live.stderr).toBe(0);
      expect(JSON.parse(live.stdout).desired).toBeGreaterThanOrEqual(SPIKE_REPLICAS);
      expect(await floor()).toBe(JSON.parse(live.stdout).desired);
      expect(await written()).not.toEqual(before);
    });
  });

  describe('with more replicas than demand needs', () => {
    const RAISED = 6;
    const HASTY = { interval: '1s', releaseAfter: '2s' };
    // The control must fall within the time that the others are watched for.
    const WATCH_MS = 12_000;

    async function setUpRaised() {
      const workload = await setUp(quietOnly());
      const { status, stderr } = await workload.runOnce([], { minReplicas: RAISED });
      expect(status, stderr).toBe(0);
      await workload.settlesAt(RAISED);

      /** The lowest floor or replica count in the next `WATCH_MS`, or the first one that is below `RAISED`. */
      async function lowestCount() {
        let lowest = RAISED;
        for (const end = Date.now() + WATCH_MS; lowest === RAISED && Date.now() < end; await sleep(200)) {
          lowest = Math.min(lowest, await workload.floor(), await workload.replicas());
        }
        return lowest;
      }
      return { ...workload, lowestCount };
    }

    it('lets the count fall on low data', async () => {
      const { run, lowestCount, settlesAt } = await setUpRaised();
      const prescale = run([], HASTY);
      expect(await lowestCount(), prescale.output.stderr).toBeLessThan(RAISED);
      await settlesAt(QUIET_REPLICAS);
    });

    it('holds the count while Prometheus is stopped, and says so', async () => {
      const { run, runOnce, lowestCount, prometheus } = await setUpRaised();
      await prometheus.stop();

      const prescale = run([], HASTY);
      expect(await lowestCount()).toBe(RAISED);
      expect(prescale.output.stderr).toContain('ECONNREFUSED');
      expect(await prescale.stop('SIGTERM')).toBe(0);
      expect((await runOnce()).status).toBe(1);
    });

    it('holds the count while Prometheus answers with nothing, and says so', async () => {
      const { run, lowestCount } = await setUpRaised();
      const prescale = run([], { ...HASTY, query: 'sum(no_such_metric)' });
      expect(await lowestCount()).toBe(RAISED);
      expect(prescale.output.stderr).toContain('the query gave no series');
      expect(await prescale.stop('SIGTERM')).toBe(0);
    });

    it('steps back to the original minimum in mode off, even without Prometheus', async () => {
      const { run, settlesAt, hpa, prometheus } = await setUpRaised();
      await prometheus.stop();
      run([], { ...HASTY, mode: 'off' });
      await settlesAt(QUIET_REPLICAS);
      expect((await hpa()).metadata.annotations).toBeUndefined();
    });
  });
});
