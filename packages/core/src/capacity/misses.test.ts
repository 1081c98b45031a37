import { describe, expect, it } from 'vitest';
import { coarseLimits, missedShare } from './misses.js';
import { usableReport } from './usable-report.js';

const within = (shares) => ({ within: Object.entries(shares).map(([ms, share]) => ({ ms: Number(ms), share })) });
const report = (fields) => ({ time: 0, arrived: 10, finished: 10, ...fields });

describe('the share that missed', () => {
  it('is exact on a bound, and joins the limits', () => {
    const seen = report({ firstToken: within({ 1000: 0.5, 2500: 0.9, 5000: 1 }), perToken: within({ 50: 0.8 }) });
    expect(missedShare(seen, { firstToken: 2500 })).toBeCloseTo(0.1, 9);
    expect(missedShare(seen, { firstToken: 2500, perToken: 50 })).toBeCloseTo(1 - 0.9 * 0.8, 9);
  });

  it('is near the truth between two bounds, for a log-logistic spread', () => {
    const share = (ms) => 1 / (1 + (600 / ms) ** 3);
    const seen = report({ firstToken: within({ 1000: share(1000), 2500: share(2500) }) });
    expect(missedShare(seen, { firstToken: 2000 }) / (1 - share(2000))).toBeCloseTo(1, 1);
  });

  it('counts those that gave up in a queue, and not those that their user stopped', () => {
    const seen = (waiting) => report({ finished: 8, aborted: 2, waiting, latency: within({ 500: 1 }) });
    expect([missedShare(seen(40), { latency: 500 }), missedShare(seen(0), { latency: 500 })]).toEqual([
      expect.closeTo(0.2, 9),
      expect.closeTo(0, 9),
    ]);
    expect(missedShare(report({ finished: 0, aborted: 2 }), { latency: 500 })).toBe(1);
  });

  it('is guessed from a mean, and unknown without one', () => {
    const ofMean = (meanMs) => missedShare(report({ perToken: { meanMs } }), { perToken: 50 });
    expect([ofMean(20) < 0.001, ofMean(50), ofMean(100) > 0.99]).toEqual([true, 0.5, true]);
    expect(missedShare(report({ perToken: { meanMs: 20 } }), { firstToken: 2000 })).toBeUndefined();
  });
});

it('finds the limits that fall far from both bounds', () => {
  const seen = report({ firstToken: within({ 1000: 1, 2500: 1 }) });
  const coarse = [1000, 1200, 2000, 2100, 2500, 9000].filter((firstToken) => coarseLimits(seen, { firstToken }).length);
  expect(coarse).toEqual([2000, 9000]);
});

describe('a report', () => {
  it.each([
    [{ arrived: -1 }, '-1 is not a possible arrived'],
    [{ finished: undefined }, 'undefined is not a possible finished'],
    [{ cacheUse: 80 }, '80 is not a possible cacheUse'],
    [{ time: NaN }, 'the report has no time'],
    [{ latency: within({ 500: 99 }) }, 'latency must have times in milliseconds'],
    [{ latency: { within: [null] } }, 'latency must have times in milliseconds'],
    [{ latency: { within: 0.5 } }, 'latency must have times in milliseconds'],
  ])('is missing with %j', (fields, why) => {
    expect(usableReport(report(fields)).missing).toContain(why);
  });

  it('loses only the means of no requests', () => {
    const idle = usableReport(
      report({ finished: 0, inputTokens: NaN, latency: { meanMs: NaN, ...within({ 5: NaN }) } }),
    );
    expect(idle).toEqual({ time: 0, arrived: 10, finished: 0, latency: { within: [] } });
  });
});
