import { DAY_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { judge } from './verdict.js';

const SETTINGS = { metric: 'requests', averageValue: 9, stabilizationWindowSeconds: 900, minReplicas: 3 };

/** Each run is its GPU-hours, and the percentage that missed. */
function verdictOn(today, ours, plain, more = {}) {
  const run = (id, [gpuHours, percent]) => ({ id, gpuHours, missed: percent / 100, settings: SETTINGS });
  return judge({
    ...{ today: run('recorded', today), ours: run('floor', ours), plain: run('tuned-hpa', plain) },
    ...{ goal: 0.01, knownMs: 7 * DAY_MS, scoredMs: 5 * DAY_MS, retargeting: 'Raise it.', obstacle: '', ...more },
  });
}

describe('the verdict on an objective', () => {
  it.each([
    ['saves', 'floor', [1000, 0.5], [700, 0.9], [800, 1]],
    ['serves', 'floor', [600, 4], [700, 0.9], [800, 1]],
    ['retune', 'tuned-hpa', [1000, 0.5], [790, 0.2], [800, 1]],
    ['retune', 'tuned-hpa', [600, 4], [500, 1.5], [800, 1]],
    ['keep', 'recorded', [710, 0.5], [700, 0.9], [800, 1]],
    ['unmet', undefined, [600, 4], [700, 2], [800, 3]],
  ])('is %s, and advises %s, for today %j, ours %j and the plain %j', (kind, run, ...runs) => {
    const verdict = verdictOn(...runs);
    expect([verdict.kind, verdict.run]).toEqual([kind, run]);
    expect(verdict.sentence.split(/(?<=\.) /).length).toBeLessThanOrEqual(3);
  });

  it('gives cost and service together, and the steps to take', () => {
    expect(verdictOn([1000, 0.5], [700, 1.05], [800, 1])).toMatchObject({
      sentence:
        'Try prescale: it all but meets your goal of 1%, and costs 30% less than today. Over 5 days it would have used 700 ' +
        'GPU-hours, with 1.05% of requests missing the objective, against 1,000 GPU-hours and 0.50% for what you ran. ' +
        'The best plain alternative, an HPA tuned in hindsight, came to 800 GPU-hours and 1.00%.',
      steps: [expect.stringContaining('shadow mode'), expect.stringMatching(/active. Raise it.$/)],
    });
    expect(verdictOn([1000, 0.5], [900, 0.2], [800, 1]).steps.join()).toMatch(/averageValue: 9.*minReplicas: 3.*900/);
  });

  it('says so when the fit is poor', () => {
    const { sentence } = verdictOn([1000, 0.5], [700, 0.9], [800, 1], { fit: { faults: ['perToken'] } });
    expect(sentence).toMatch(/explain your recorded time for each token poorly/);
  });
});
