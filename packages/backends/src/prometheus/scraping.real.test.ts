import { expect, it, onTestFinished, vi } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { prometheus } from './index.js';

const METRICS = `# TYPE vllm:num_requests_running gauge
vllm:num_requests_running{engine="0",model_name="llama"} 16.0
# TYPE vllm:num_requests_waiting gauge
vllm:num_requests_waiting{engine="0",model_name="llama"} 12.0
`;

// Samples that are loaded from a file lack the marks with which a scraping server ends a series.
describeWith(PROMETHEUS_PROGRAMS, 'a Prometheus that scrapes four pods through two Services', () => {
  it('reads each pod once, and a lower bound while scrapes fail', async () => {
    const failing = new Set<number>();
    const reply = (i) =>
      failing.has(i) ? { status: 503 } : { headers: { 'Content-Type': 'text/plain' }, body: METRICS };
    const pods = await Promise.all([0, 1, 2, 3].map((i) => startServer(() => reply(i))));
    onTestFinished(() => pods.forEach(({ stop }) => stop()));
    const job = (service) => ({
      job_name: service,
      static_configs: pods.map(({ port }, i) => ({
        targets: [`127.0.0.1:${port}`],
        labels: { service, pod: `llama-${i}` },
      })),
    });
    const config = { global: { scrape_interval: '500ms' }, scrape_configs: ['llama', 'llama-headless'].map(job) };
    const { url, stop } = await startPrometheus([], config);
    onTestFinished(stop);

    const reads = (options, sample) =>
      vi.waitFor(async () => expect(await prometheus({ url, ...options }).read(contextAt())).toEqual(sample), {
        timeout: 60_000,
        interval: 200,
      });
    const [preset, time] = [{ preset: 'vllm', labels: { model_name: 'llama' } }, expect.any(Number)];
    await reads({ query: 'count(vllm:num_requests_running)' }, { time, value: 8 });
    await reads(preset, { time, value: 112 });

    for (const i of [1, 2, 3]) failing.add(i);
    await reads(preset, { time, value: 28, partial: expect.stringContaining('scrapes fail for 3 of 4 targets') });

    failing.clear();
    await reads(preset, { time, value: 112 });
  });
});
