import { describe, expect, it } from 'vitest';
import { alone, DAY, days, live, sideOf, underHpa } from './ledger.fixture.js';
import { serve } from './serving.fixture.js';

const WEEK = days(7, { mean: 120 });
/** Half an hour with no process, in the fourth morning's rise. */
const isDown = (t) => t >= 3 * DAY + 400 && t < 3 * DAY + 430;
const slow = { scaleDown: { stabilizationWindowSeconds: 1800 } };

function expectClose(paper, real, { hours = 0.02, misses = 0.1 } = {}) {
  expect(Math.abs(paper.gpuHours / real.gpuHours - 1)).toBeLessThan(hours);
  expect(Math.abs(paper.share - real.share)).toBeLessThan(misses * real.share + 0.0002);
}

describe('each side on paper is what a second run really did', () => {
  it.each([
    ['alone', () => alone(18), {}],
    ['alone, with a goal and a restart', () => alone(18), { goal: '1%', isDown }],
    ['under an HPA that is not read', () => underHpa(), {}],
    ['under such an HPA, with a goal and a restart', () => underHpa(), { goal: '1%', isDown }],
    [
      'under an HPA at 100%, with a goal and a restart',
      () => underHpa({ target: 1, isRead: true }),
      { goal: '1%', isDown },
    ],
    [
      'under an HPA that holds for long',
      () => underHpa({ target: 0.85, behavior: slow, isRead: true }),
      { goal: '1%' },
      0.3,
    ],
    ['where replicas boot well within the lead', () => underHpa({ target: 0.85, bootMs: 180_000, isRead: true }), {}],
  ])('%s', async (_, world, options, misses = 0.1) => {
    // Shadow mode writes nothing, so its real fleet is a run with no prescale.
    const shadow = await live(WEEK, world(), { ...options, mode: 'shadow' });
    const active = await live(WEEK, world(), options);
    expectClose(sideOf(shadow.ledger.shadow, 'withPrescale'), active.real, { misses });
    expectClose(sideOf(active.ledger.active, 'without'), shadow.real);
    const exactly = { hours: 1e-9, misses: 0 };
    expectClose(sideOf(shadow.ledger.shadow, 'without'), shadow.real, exactly);
    expectClose(sideOf(active.ledger.active, 'withPrescale'), active.real, exactly);
  });

  it('under an objective, where a model stands in for the reports', async () => {
    const values = days(3, { mean: 12, noise: 0.02 });
    const [shadow, active] = [await serve(values, 9, 'shadow'), await serve(values, 9, 'active')];
    expect(shadow.ledger.misses).toBe('objective');
    expect(shadow.ledger.shadow.demand / shadow.requests).toBeCloseTo(1, 1);
    expectClose(sideOf(shadow.ledger.shadow, 'without'), shadow.real);
    expectClose(sideOf(active.ledger.active, 'withPrescale'), active.real);
    expectClose(sideOf(shadow.ledger.shadow, 'withPrescale'), active.real, { hours: 0.05, misses: 0.5 });
    expectClose(sideOf(active.ledger.active, 'without'), shadow.real, { misses: 0.5 });
  });
});

it("claims no saving for a goal that the HPA's target would have prevented", async () => {
  const { ledger } = await live(days(2), underHpa({ target: 0.5 }), { goal: '1%', mode: 'shadow' });
  expect(ledger.shadow.withPrescale.gpuHours).toBeGreaterThanOrEqual(ledger.shadow.without.gpuHours);
  expect(ledger.baseline).toEqual({
    kind: 'autoscaler',
    minReplicas: 2,
    target: expect.closeTo(0.5, 1),
    source: 'inferred',
  });
});

it('says that the target is assumed, of an HPA that is not read and never rises above the floor', async () => {
  const { ledger } = await live(days(1), underHpa({ target: 1 }));
  expect(ledger.baseline.source).toBe('assumed');
});
