import { simulate } from '@prescale/core/simulate';
import { auto } from '@prescale/predictors';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dailyDemand, START, STEP_MS, STEPS_A_DAY } from './daily-demand.fixture.js';

const DAYS = 5;

async function run(values, capacityPerReplica = 10, goal = undefined) {
  const usedModel = [];
  const { prescale } = await simulate({
    trace: { start: START, stepMs: STEP_MS, values },
    capacityPerReplica,
    goal,
    predictor: auto(),
    onFrame: ({ forecasts }) => usedModel.push(forecasts.demand?.predictor === auto().name),
  });
  // Otherwise these tests would only be of the last value.
  expect(usedModel.slice(3 * STEPS_A_DAY, 4 * STEPS_A_DAY)).not.toContain(false);
  return prescale;
}

const bytesOf = ({ desired, forecast, upper, burst }, steps = Infinity) =>
  Buffer.concat([desired, forecast, upper, burst].map((column) => Buffer.from(column.slice(0, steps).buffer)));

it.each([undefined, '1%'])(
  'changes no decision up to a step when the trace changes after it: goal %s',
  async (goal) => {
    const cuts = fc.integer({ min: 4 * STEPS_A_DAY - 1, max: DAYS * STEPS_A_DAY - 10 });
    const check = async (seed, cut, factor) => {
      const values = dailyDemand(seed, DAYS);
      const [plain, changed] = [
        await run(values, 10, goal),
        await run(
          values.map((v, step) => (step < cut ? v : v * factor)),
          10,
          goal,
        ),
      ];
      expect(bytesOf(changed, cut).equals(bytesOf(plain, cut))).toBe(true);
      expect(bytesOf(changed).equals(bytesOf(plain))).toBe(false);
    };
    await fc.assert(fc.asyncProperty(fc.nat(), cuts, fc.constantFrom(0, 0.5, 20, NaN), check), {
      seed: 1,
      numRuns: 8,
      endOnFailure: true,
    });
  },
);

it('gives the same bytes twice', async () => {
  const values = dailyDemand(1, DAYS);
  expect(bytesOf(await run(values)).equals(bytesOf(await run(values)))).toBe(true);
});

it.each([1000, 0.001])('decides next to the same with demand and capacity multiplied by %d', async (factor) => {
  const values = dailyDemand(2, DAYS);
  const [plain, scaled] = [
    await run(values),
    await run(
      values.map((value) => value * factor),
      10 * factor,
    ),
  ];
  const differences = [...plain.desired].map((count, step) => Math.abs(count - scaled.desired[step]));
  expect(Math.max(...differences)).toBeLessThanOrEqual(1);
  expect(differences.filter(Boolean).length / values.length).toBeLessThan(0.01);
});
