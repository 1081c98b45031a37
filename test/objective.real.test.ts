import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { replayServing, servingCapacity } from '@prescale/core/simulate';
import { expect, it, onTestFinished } from 'vitest';
import { CLUSTER_PROGRAMS } from './programs/cluster.fixture.js';
import { createScope, describeWith, freePorts, startProgram } from './programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from './programs/prometheus.fixture.js';
import { startServer } from './programs/server.fixture.js';
import { joinCluster } from './programs/shared-cluster.fixture.js';
import { createWorkload, eventually, NAME } from './programs/workload.fixture.js';
import { vllmPods } from './vllm-pods.fixture.js';

const BIN = fileURLToPath(new URL('../packages/cli/dist/bin.js', import.meta.url));

const objective = { firstToken: '2s', perToken: '50ms' };
const MIX = { inputTokens: 2000, cachedTokens: 400, outputTokens: 400 };
const engine = {
  ...{ stepMs: 7.2, promptTokenMs: 0.032, outputTokenMs: 0.032, contextTokenMs: 3.3e-5 },
  ...{ batch: 128, cacheTokens: 400_000 },
};
/** The load, in replicas at their limit, and the replicas that a schedule has kept for it until now. */
const QUIET = { load: 1, replicas: 2 };
const PEAK = { load: 8, replicas: 11 };

/** Four days with a peak of an hour in each, and today's quiet minutes up to the next, which is at `peakAt`. */
function reportsBefore(peakAt: number, capacity: number) {
  const start = peakAt - 4 * DAY_MS - 2 * HOUR_MS;
  const times = Array.from({ length: (peakAt - start) / MINUTE_MS }, (_, step) => start + step * MINUTE_MS);
  const atPeak = (marginMs) => (time) =>
    time < peakAt - HOUR_MS && (time - peakAt + marginMs + 5 * DAY_MS) % DAY_MS < HOUR_MS + 2 * marginMs;
  const values = times.map(atPeak(0)).map((isPeak) => capacity * (isPeak ? PEAK : QUIET).load);
  const ready = times.map(atPeak(5 * MINUTE_MS)).map((isPeak) => (isPeak ? PEAK : QUIET).replicas);
  const trace = { start, stepMs: MINUTE_MS, values, ...MIX };
  return replayServing({ trace, engine, objective, leadMs: 0 }, { ready }).reports;
}

/** A Prometheus that has scraped the pods for days, and goes on scraping those of the quiet hours. */
async function scrapePods(pods, keep) {
  const page = () => ({ headers: { 'Content-Type': 'text/plain' }, body: pods.pageAt(Date.now()) });
  const exporter = keep(await startServer(page));
  const static_configs = Array.from({ length: QUIET.replicas }, (_, pod) => ({
    targets: [`127.0.0.1:${exporter.port}`],
    labels: pods.targetOf(pod),
  }));
  const config = { global: { scrape_interval: '1s' }, scrape_configs: [{ job_name: NAME, static_configs }] };
  const { url } = keep(await startPrometheus(pods.backfills(Date.now()), config));
  const valueOf = async (query) =>
    Number(
      (await (await fetch(`${url}/api/v1/query?${new URLSearchParams({ query })}`)).json()).data.result[0]?.value[1],
    );
  // Only a real scrape has a duration.
  await eventually(async () =>
    expect(await valueOf('count(scrape_duration_seconds and up == 1)')).toBe(QUIET.replicas),
  );
  return { url, valueOf };
}

describeWith([...CLUSTER_PROGRAMS, ...PROMETHEUS_PROGRAMS], 'prescale run with an objective', () => {
  it("learns what a vLLM replica serves, and raises an HPA's floor ahead of the daily peak", async () => {
    const { folder, keep, stop } = createScope();
    onTestFinished(stop);
    const cluster = keep(await joinCluster());
    const workload = await createWorkload(cluster);
    workload.setLoad(QUIET.replicas);
    await workload.createDeployment(QUIET.replicas);
    await workload.createHpa(QUIET.replicas, 40);

    const capacity = servingCapacity({ engine, objective, ...MIX });
    const peakAt = (Math.floor(Date.now() / MINUTE_MS) + 7) * MINUTE_MS;
    const { url, valueOf } = await scrapePods(vllmPods(NAME, reportsBefore(peakAt, capacity)), keep);

    const config = {
      name: NAME,
      demand: { prometheus: { url, preset: 'vllm', labels: { model_name: NAME } } },
      objective,
      backend: { hpa: { namespace: workload.namespace, name: NAME } },
      maxReplicas: 40,
    };
    writeFileSync(join(folder, 'prescale.yaml'), JSON.stringify({ workloads: [config] }));
    const options = { cwd: folder, env: { KUBECONFIG: cluster.kubeconfig, HOME: folder } };
    const listen = ['--listen', `127.0.0.1:${(await freePorts(1))[0]}`];
    const prescale = keep(startProgram(process.execPath, [BIN, 'run', 'prescale.yaml', ...listen], options));

    const floor = await eventually(async () => {
      const floor = await workload.floor();
      expect(floor, prescale.output.stderr).toBeGreaterThanOrEqual(PEAK.load);
      expect(await workload.readyPods()).toBe(floor);
      return floor;
    });
    expect(floor, 'far more than the peak needs').toBeLessThanOrEqual(2 * PEAK.load);

    const { reason, demands } = JSON.parse(prescale.output.stdout.split('\n')[0]);
    expect(reason).toBe('forecast');
    expect(Math.abs(demands.demand.learned.requestsPerSecond / capacity - 1)).toBeLessThan(0.25);

    // The peak is still to come, and the present load would fill one replica.
    expect(Date.now()).toBeLessThan(peakAt);
    expect((await valueOf('sum(rate(vllm:request_success_total[2m]))')) / capacity).toBeCloseTo(QUIET.load, 0);
    expect(await prescale.stop('SIGTERM')).toBe(0);
  });
});
