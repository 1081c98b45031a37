import { readFileSync } from 'node:fs';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { createRandom } from '@prescale/core/simulate';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { CLUSTER_PROGRAMS } from '../../../../test/programs/cluster.fixture.js';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { joinCluster } from '../../../../test/programs/shared-cluster.fixture.js';
import { createWorkload, NAME } from '../../../../test/programs/workload.fixture.js';
import { prescale, tempFile } from '../cli.fixture.js';
import { findingsOf, QUICK, wave } from './live.fixture.js';

describeWith([...CLUSTER_PROGRAMS, ...PROMETHEUS_PROGRAMS], 'a backtest of a real Prometheus', () => {
  let cluster, server;
  beforeAll(async () => {
    const [now, { normal }] = [Date.now(), createRandom(1)];
    const span = { from: now - 28 * DAY_MS - HOUR_MS, to: now + HOUR_MS, stepMs: MINUTE_MS };
    const valueAt = (time) => ((time % DAY_MS < 2 * HOUR_MS ? 2 : 1) * wave(time) * (1 + 0.03 * normal())) / 10;
    server = await startPrometheus(['a', 'b'].map((pod) => ({ series: `load{pod="${pod}"}`, ...span, valueAt })));
    cluster = await joinCluster();
  });
  afterAll(() => Promise.all([cluster?.stop(), server?.stop()]));

  it('gives the report on 28 days in one command, and a configuration that passes check', async () => {
    const { namespace, createDeployment, createHpa, hpa } = await createWorkload(cluster);
    await createDeployment(2);
    const { spec } = await createHpa(2, 50);
    vi.stubEnv('KUBECONFIG', cluster.kubeconfig);
    const report = tempFile('report.html', '');

    const flags = ['--query=sum(load)', '--capacity=2', `--hpa=${namespace}/${NAME}`, `--report=${report}`];
    const { trace, verdict, assumptions, workload, configuration, stderr } = await findingsOf([server.url, ...flags]);
    expect([stderr, trace.steps, trace.missingSteps, verdict.kind]).toEqual(['', 28 * 1440, 0, 'saves']);
    expect(assumptions.join()).toMatch(/50% of a replica's capacity, with a minimum of 2/);
    expect(readFileSync(report, 'utf8')).toContain(namespace);
    expect(workload).toMatchObject({ mode: 'shadow', backend: { hpa: { namespace, name: NAME } }, maxReplicas: 50 });
    expect(configuration).not.toContain('PLACEHOLDER');

    const checked = await prescale('check', tempFile('prescale.yaml', configuration));
    expect(checked.status, checked.stdout).toBe(0);
    expect((await hpa()).spec).toEqual(spec);
  }, 300_000);

  it('marks the backend as a placeholder without --hpa', async () => {
    const flags = ['--query=load', '--aggregate=sum', '--capacity=2', '--since=1d', ...QUICK];
    const { comments, workload } = await findingsOf([server.url, ...flags]);
    expect(comments).toMatch(/PLACEHOLDER.*\n +backend:/);
    expect(workload.demand).toEqual({ prometheus: { url: server.url, query: 'load', aggregate: 'sum' } });
  });

  it("gives the server's words for a query that it cannot parse", async () => {
    const { status, stderr } = await prescale('backtest', server.url, '--query=sum(', '--capacity=2');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: .*parse error.*\n$/)]);
  });
});
