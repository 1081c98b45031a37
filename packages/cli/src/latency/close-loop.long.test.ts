import { DAY_MS, MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { findingsOf } from '../live/live.fixture.js';
import { ENGINE, HPA_TARGET, recordedDays, workloadOf } from './recorded.fixture.js';

describe('a history of running plus waiting requests, with a capacity', () => {
  // The clients are patient, so each morning's queue grows to many times what runs.
  const recorded = recordedDays({ warmupMs: DAY_MS, patienceMs: 10 * MINUTE_MS, days: 4, stepMs: 2 * MINUTE_MS });
  const backtestOf = (history, capacityPerReplica, ...flags) =>
    findingsOf([...workloadOf(history, { capacityPerReplica }), '--warmup=1d', ...flags]);

  it('replays no queue as demand, has the HPA at its recorded cost, and withholds advice that slows requests', async () => {
    const share = `--hpa-target-utilization=${HPA_TARGET / ENGINE.batch}`;
    const { hpa, oracle, verdict, advice, configuration } = await backtestOf(recorded, ENGINE.batch, share);

    expect(Math.max(...recorded.reports.map(({ waiting }) => waiting))).toBeGreaterThan(10 * ENGINE.batch);
    expect(oracle.replicas).toBeLessThan(3.3);
    expect(Math.abs(hpa.replicas / recorded.score.replicas - 1)).toBeLessThan(0.15);
    expect(advice.latency.changed.slow).toBeGreaterThan(2 * advice.latency.today.slow);
    expect(verdict).toMatchObject({ kind: 'keep', sentence: expect.stringMatching(/would slow more requests/) });
    expect(verdict.notes.join()).toContain(advice.latency.words);
    expect(configuration).toMatch(/^# The verdict does not advise prescale/);
  });

  it("finds the HPA's target from the replicas, and gives advice that slows nothing with its latency", async () => {
    const { hpa, verdict, advice } = await backtestOf(recorded, HPA_TARGET, '--goal=0.1%');
    expect(Math.abs(hpa.replicas / recorded.score.replicas - 1)).toBeLessThan(0.15);
    expect(advice.latency.isWorse).toBe(false);
    expect(verdict.notes.join()).toMatch(/By the recorded replicas.*would take the share of slow requests from/);
  });

  it('says that latency is not known if the servers cannot be fitted', async () => {
    const day = recordedDays({ days: 0.5 });
    const reports = day.reports.map((report) => ({ ...report, replicas: undefined }));
    const { stderr, assumptions } = await backtestOf({ ...day, reports }, ENGINE.batch);
    expect(stderr).toContain('what the advice does to latency is not known');
    expect(assumptions.join()).toContain('latency is not modelled');
  });
});
