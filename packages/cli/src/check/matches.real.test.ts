import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { prescale } from '../cli.fixture.js';
import { startServices } from '../run/services.fixture.js';

describeWith(PROMETHEUS_PROGRAMS, 'prescale check, on a real Prometheus', () => {
  it("lists what matched, and so shows a neighbour's pod in the demand", async () => {
    const span = { from: Date.now() - 600_000, to: Date.now() + 600_000, stepMs: 15_000, valueAt: () => 4 };
    const { url, stop } = await startPrometheus(
      ['llama-0', 'llama-guard-0', 'whisper-0'].map((pod) => ({ series: `load{job="ml",pod="${pod}"}`, ...span })),
    );
    onTestFinished(stop);
    const { configure, workload } = await startServices();
    const demand = { prometheus: { url, query: 'sum(load{pod=~"llama-.*"})' } };
    const { stdout } = await prescale('check', configure(workload('llama', { demand })));
    expect(stdout.match(/note: matches .*/g)).toEqual([
      'note: matches load{pod="llama-0", job="ml"}',
      'note: matches load{pod="llama-guard-0", job="ml"}',
    ]);
  });
});
