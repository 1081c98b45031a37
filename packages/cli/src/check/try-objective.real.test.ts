import { MINUTE_MS } from '@prescale/core';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { vllmPods } from '../../../../test/vllm-pods.fixture.js';
import { prescale } from '../cli.fixture.js';
import { CAPACITY, REPORTS, servedProject } from '../plugins/served.fixture.js';

describeWith(PROMETHEUS_PROGRAMS, 'prescale check of an objective, on a real Prometheus', () => {
  it("learns the capacity from vLLM's metrics", async () => {
    // The samples run on past the present, so that they are fresh however long the server takes to start.
    const end = (Math.floor(Date.now() / MINUTE_MS) + 10) * MINUTE_MS;
    const reports = REPORTS.map((report, i) => ({ ...report, time: end - (REPORTS.length - 1 - i) * MINUTE_MS }));
    const { url, stop } = await startPrometheus(vllmPods('llama', reports).backfills(end));
    onTestFinished(stop);

    const demand = { prometheus: { url, preset: 'vllm', labels: { model_name: 'llama' } } };
    const { status, stdout } = await prescale('check', servedProject({ demand }));
    expect(status, stdout).toBe(0);
    expect(stdout).toMatch(/demand: [\d.]+ \(arrivals\), 12h of history/);
    const [, capacity] = /objective: a replica serves ([\d.]+) requests a second.*are answered now/.exec(stdout);
    expect(Math.abs(capacity / CAPACITY - 1)).toBeLessThan(0.2);
    expect(stdout).toContain("The firstToken of 2s lies between the histogram's bounds");
  });
});
