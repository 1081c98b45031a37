import { replayServing, type ServingRun, simulateServing, simulateServingHpa } from '@prescale/core/simulate';
import { scenario } from '@prescale/core/testing';
import { auto } from '@prescale/predictors';
import { cpuMs } from './measure.js';

export const engine = {
  stepMs: 7.2,
  promptTokenMs: 0.03,
  outputTokenMs: 0.03,
  contextTokenMs: 3.3e-5,
  batch: 128,
  cacheTokens: 4e5,
};
export const objective = { firstToken: '2s', perToken: '50ms' };

/** What a week of minutes takes to replay in the world with latency. The time grows with a replica's requests. */
export async function benchServing(): Promise<string[][]> {
  const rows = [['A week with latency', 'requests a second for a replica', 'seconds']];
  const mixes = [
    { inputTokens: 2048, outputTokens: 2048, high: 25 },
    { inputTokens: 2000, outputTokens: 300, high: 120 },
  ];
  for (const { high, ...mix } of mixes) {
    const { trace } = scenario()
      .daily({ low: high / 4, high, for: '7d' })
      .noise({ percent: 3 });
    async function time(name: string, run: () => ServingRun | Promise<ServingRun>): Promise<void> {
      const [cpuBefore, wallBefore] = [cpuMs(), performance.now()];
      const { requests, replicaHours } = (await run()).score;
      const seconds = Math.min(cpuMs() - cpuBefore, performance.now() - wallBefore) / 1000;
      const each = requests / (replicaHours * 3600);
      rows.push([`${mix.inputTokens}:${mix.outputTokens} tokens, ${name}`, each.toFixed(1), seconds.toFixed(1)]);
    }
    const terms = { trace: { ...trace, ...mix }, engine, objective };
    let ours!: Awaited<ReturnType<typeof simulateServing>>;
    await time(
      'prescale with auto',
      async () => (ours = await simulateServing({ ...terms, predictor: auto() })).prescale,
    );
    await time('the world alone, on its counts', () => replayServing(ours.setup, ours.prescale.desired));
    await time('an HPA', () => simulateServingHpa(ours.setup, { averageValue: 25 }));
  }
  return rows;
}
