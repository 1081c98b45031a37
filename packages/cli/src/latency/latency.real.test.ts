import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { findingsOf } from '../live/live.fixture.js';
import { END, ENGINE, HPA_TARGET, LEAD, recordedDays, vllmScrapes } from './recorded.fixture.js';

describeWith(PROMETHEUS_PROGRAMS, 'a backtest of vLLM in a real Prometheus', () => {
  let recorded, server;
  beforeAll(async () => {
    recorded = recordedDays({ days: 4, stepMs: MINUTE_MS, warmupMs: 24 * HOUR_MS });
    server = await startPrometheus(vllmScrapes(recorded));
  });
  afterAll(() => server?.stop());

  const backtestOf = (...flags) =>
    findingsOf([
      ...[server.url, '--preset=vllm', '--label=namespace=ml', `--until=${new Date(END).toISOString()}`],
      ...['--since=4d', '--step=2m', `--lead=${LEAD}`, '--predictor=seasonal-naive', ...flags],
    ]);

  it('fits the servers, and needs only an objective', async () => {
    const {
      engine,
      fit,
      recorded: today,
      hpa,
      workload,
    } = await backtestOf('--first-token=2s', '--per-token=50ms', '--warmup=2d');
    expect(fit.faults).toEqual([]);
    expect(engine.batch / ENGINE.batch).toBeCloseTo(1, 0.5);
    expect(Math.abs(today.replicas / recorded.score.replicas - 1)).toBeLessThan(0.15);
    expect(Math.abs(hpa.replicas / recorded.score.replicas - 1)).toBeLessThan(0.15);
    expect(workload).toMatchObject({ mode: 'shadow', objective: { firstToken: '2s', perToken: '50ms' } });
  }, 120_000);

  it('with a capacity, replays the HPA at its recorded cost, and says what the advice does to latency', async () => {
    const share = `--hpa-target-utilization=${HPA_TARGET / ENGINE.batch}`;
    const { hpa, advice, verdict } = await backtestOf(`--capacity=${ENGINE.batch}`, share, '--warmup=1d');
    expect(Math.abs(hpa.replicas / recorded.score.replicas - 1)).toBeLessThan(0.15);
    expect(verdict.notes.join()).toContain(advice.latency.words);
  }, 120_000);
});
