import { MINUTE_MS } from '@prescale/core';
import { createRandom } from '@prescale/core/simulate';
import { describe, expect, it } from 'vitest';
import { settleCapacity } from './settle.js';

const CAPACITY = 12;
const LEAD = 10;

/** Three days of a fleet that follows demand late. Its count includes booting replicas, and its gauges are noisy. */
function fleet(seed, { target = 0.7, idle = 0, ceiling = 1, scale = 1, fixed = 0, demandNoise = 0.03 } = {}) {
  const { normal, uniform } = createRandom(seed);
  const [values, replicas, utilization, latency] = Array.from({ length: 4 }, () => new Float64Array(3 * 1440));
  let [swell, drift] = [0, 0];
  values.forEach((_, t) => {
    swell = 0.97 * swell + 0.04 * normal();
    drift = 0.995 * drift + 0.002 * normal();
    const demand = 150 * (1 + 0.6 * Math.sin((2 * Math.PI * t) / 1440)) * Math.exp(swell);
    replicas[t] = fixed || (t % 30 ? replicas[t - 1] : Math.ceil(demand / CAPACITY / target));
    const busy = demand / Math.min(...replicas.subarray(Math.max(0, t - LEAD), t + 1)) / CAPACITY;
    const gauge =
      uniform() < 0.02 ? uniform() : Math.min(ceiling, idle + (ceiling - idle) * busy) + drift + 0.03 * normal();
    values[t] = demand * (1 + demandNoise * normal());
    utilization[t] = scale * Math.min(1, Math.max(0, gauge));
    latency[t] = (0.2 + 0.8 * busy ** 6) * Math.exp(0.2 * normal() + 3 * drift) * (uniform() < 0.02 ? 20 : 1);
  });
  return { trace: { start: 0, stepMs: MINUTE_MS, values }, replicas, utilization, latency };
}

function settle({ trace, ...all }, signals, terms = {}) {
  const warnings = [];
  const recorded = Object.fromEntries(['replicas', ...signals].map((name) => [name, all[name]]));
  const result = settleCapacity(trace, recorded, { sizing: {}, ...terms }, (text) => warnings.push(text));
  return { ...result, warnings };
}

describe('the interval for the capacity', () => {
  it.each([
    ['a plain ratio', 'utilization', {}],
    ['a percentage that idles at 25', 'utilization', { idle: 0.25, scale: 100 }],
    ['a fleet that is often full', 'utilization', { target: 0.95 }],
    ['a gauge that stops at 85%', 'utilization', { fixed: 17, ceiling: 0.85 }],
    ['a noisy demand', 'utilization', { demandNoise: 0.1 }],
    ['a latency goal', 'latency', { target: 0.85 }, { latencyGoal: 1 }],
    ['the knee of latency', 'latency', { fixed: 22 }, {}, CAPACITY * 0.25 ** (1 / 6)],
  ])('holds the truth nine times in ten, and is narrow, for %s', (_, signal, options, terms = {}, truth = CAPACITY) => {
    const estimates = Array.from(
      { length: 20 },
      (_, seed) => settle(fleet(seed, options), [signal], terms).capacityEstimate,
    );
    expect(estimates.filter(({ low, high }) => low <= truth && truth <= high).length).toBeGreaterThanOrEqual(18);
    for (const { value, low, high } of estimates) {
      expect(Math.abs(value / truth - 1)).toBeLessThan(0.12);
      expect(high / low).toBeLessThan(1.4);
    }
  });

  it.each(['utilization', 'latency'])('is only a lower bound if %s shows that the fleet was never pushed', (signal) => {
    const { capacityEstimate, warnings } = settle(
      fleet(1, { fixed: 70 }),
      [signal],
      signal === 'latency' ? { latencyGoal: 1 } : {},
    );
    expect(capacityEstimate).toMatchObject({ high: undefined, note: expect.stringContaining('at least') });
    expect(capacityEstimate.low).toBeLessThan(CAPACITY / 2);
    expect(warnings).toEqual([expect.stringContaining('is a guess')]);
  });
});

describe('a history that is over its latency goal only after a rise', () => {
  /** A scaler that orders at once, for spikes that overload the fleet until the new replicas have started. */
  function reactive(seed, startMinutes, countsBooting) {
    const { normal, uniform } = createRandom(seed);
    const [values, ordered, ready, latency] = Array.from({ length: 4 }, () => new Float64Array(7 * 1440));
    let spike = 1;
    values.forEach((_, t) => {
      if (t % 480 === 100) spike = 1.4 + uniform();
      if (t % 480 === 160) spike = 1;
      values[t] = 150 * (1 + 0.3 * Math.sin((2 * Math.PI * t) / 1440)) * spike * (1 + 0.02 * normal());
      const needed = Math.ceil(values[t] / CAPACITY / 0.6);
      ordered[t] = t > 0 && Math.abs(needed / ordered[t - 1] - 1) < 0.1 ? ordered[t - 1] : needed;
      ready[t] = Math.min(...ordered.subarray(Math.max(0, t - startMinutes), t + 1));
      latency[t] = (0.4 + 1.6 * (values[t] / ready[t] / CAPACITY) ** 6) * Math.exp(0.2 * normal());
    });
    return { trace: { start: 0, stepMs: MINUTE_MS, values }, replicas: countsBooting ? ordered : ready, latency };
  }

  it.each([
    ['booting replicas are counted', LEAD, true],
    ['they start in half the lead', LEAD / 2, true],
    ['only ready ones are counted', LEAD, false],
  ])('gives the capacity to within a tenth, where %s', (_, startMinutes, countsBooting) => {
    for (let seed = 0; seed < 5; seed++) {
      const { capacityEstimate } = settle(reactive(seed, startMinutes, countsBooting), ['latency'], { latencyGoal: 2 });
      expect(capacityEstimate.note).toContain('latency passes the goal of 2');
      expect(Math.abs(capacityEstimate.value / CAPACITY - 1)).toBeLessThan(0.1);
    }
  });
});

describe('settleCapacity', () => {
  const history = fleet(1, { target: 0.85 });
  const { normal } = createRandom(2);

  it('takes the signal that fills first', () => {
    const from = (latencyGoal) => settle(history, ['utilization', 'latency'], { latencyGoal }).capacityEstimate.from;
    expect([0.5, 2, 100].map(from)).toEqual(['latency', 'utilization', 'utilization']);
  });

  it('uses the capacity that is given, and warns only if the history disagrees', () => {
    expect(settle(history, ['utilization'], { capacityPerReplica: CAPACITY }).warnings).toEqual([]);
    expect(settle(history, ['utilization'], { capacityPerReplica: 20 })).toMatchObject({
      capacityPerReplica: 20,
      warnings: [expect.stringContaining('the history disagrees')],
    });
  });

  it.each([
    ['reads 90% under any load', () => 90 + normal(), 'does not rise with the load'],
    ['is noise', () => 0.5 + 0.1 * normal(), 'does not rise with the load'],
    ['falls with the load', (value) => 1 - value, 'does not rise with the load'],
    ['is summed over the replicas', (value, t) => 100 * value * history.replicas[t], 'mostly above 100%'],
    ['is mostly absent', (value, t) => (t < 50 ? value : NaN), 'known at only'],
  ])('refuses a utilisation that %s', (_, change, why) => {
    const changed = { ...history, utilization: history.utilization.map(change) };
    expect(() => settle(changed, ['utilization'])).toThrow(new RegExp(`^--capacity is required.*${why}`));
    expect(settle(changed, ['utilization'], { capacityPerReplica: 5 }).warnings).toEqual([
      expect.stringContaining(why),
    ]);
  });

  it('refuses a goal that no load meets', () => {
    expect(() => settle(history, ['latency'], { latencyGoal: 0.1 })).toThrow('Check --latency-goal and its unit');
  });
});
