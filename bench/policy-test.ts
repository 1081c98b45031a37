import { play, type PlayOptions, type Scenario, scenario, scriptedPredictor } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';
import { cpuMs, median } from './measure.js';

const ROUNDS = 7;

/** What the test kit takes to play one day: the first time in a process, and once the compiler has settled. */
export async function benchPolicyTest(): Promise<string[][]> {
  const rows = [['Playing a day', 'first, ms', 'later, ms']];
  for (const step of ['1m', '5m']) {
    const day = scenario({ step }).daily({ low: 10, high: 80, for: '1d' }).noise({ percent: 5 });
    const learned = day.repeat({ times: 7 }).asHistory().followedBy(day);
    rows.push(
      [`step ${step}, the last value`, ...(await timesOf(day, {}))],
      [`step ${step}, scripted`, ...(await timesOf(day, { predictor: scriptedPredictor(day) }))],
      [`step ${step}, auto after a week of history`, ...(await timesOf(learned, { predictor: auto() }))],
    );
  }
  return rows;
}

async function timesOf(demand: Scenario, options: Partial<PlayOptions>): Promise<string[]> {
  const times: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const [cpuBefore, wallBefore] = [cpuMs(), performance.now()];
    await play(demand, { capacityPerReplica: 4, ...options });
    times.push(Math.min(cpuMs() - cpuBefore, performance.now() - wallBefore));
  }
  return [times[0]!, median(times.slice(1))].map((ms) => ms.toFixed(0));
}
