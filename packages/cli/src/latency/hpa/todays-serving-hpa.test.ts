import { MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { hpaScaler } from './serving-hpa.js';
import { CONCURRENCY } from './signals.js';
import { todaysServingHpa } from './todays-serving-hpa.js';

const REPORT = { replicas: 4, arrived: 30, running: 80, waiting: 12, cacheUse: 0.9 };

function hpaOn(metrics: Record<string, number>, given = {}) {
  const listed = Object.entries(metrics).map(([name, value]) => ({ name, field: 'averageValue', value }));
  const found = { minReplicas: 1, maxReplicas: 50, metrics: listed };
  const warnings = [];
  const clues = { given, sizing: {}, found, signal: CONCURRENCY, valueAt: (share) => 20 * share };
  const hpa = todaysServingHpa(clues, undefined, (text) => warnings.push(text));
  return { basis: hpa.basis, warnings, count: hpaScaler(hpa, MINUTE_MS)(REPORT, { requested: 4 }, 0) };
}

describe("today's HPA in the world with latency", () => {
  it.each([
    [{ 'vllm:num_requests_running': 10 }, 8],
    [{ vllm_num_requests_waiting: 2 }, 6],
    [{ tgi_queue_size: 1 }, 12],
    [{ 'vllm:kv_cache_usage_perc': 0.6 }, 6],
    [{ http_requests_per_second: 3 }, 10],
    [{ num_requests_running: 10, num_requests_waiting: 1 }, 12],
  ])('scales on the metric that it has: %j', (metrics, count) => {
    expect(hpaOn(metrics)).toEqual({ basis: 'read', warnings: [], count });
  });

  it('is taken to scale on concurrency if its metric is unknown, and a flag wins', () => {
    const warnings = [expect.stringMatching(/"DCGM_FI_DEV_GPU_UTIL".*taken to scale on running \+ waiting/)];
    expect(hpaOn({ DCGM_FI_DEV_GPU_UTIL: 80 })).toEqual({ basis: 'assumed', warnings, count: 7 });
    expect(hpaOn({ num_requests_waiting: 2 }, { concurrency: 10 })).toMatchObject({ basis: 'given', count: 10 });
  });
});
