// Load tests of real servers, as their authors published them, and the same tests in our world.
import { ServingPlayer } from './serving-player.js';

/**
 * Qwen3-8B in bf16 on one H100, under vLLM 0.31 with a batch cap of 128. From llm-d/llm-d-autoscaling,
 * benchmark/protocol/verdicts/optimized-baseline/npd-fcoff-step5. `met` is the share within 2 s and 50 ms a token.
 * The engine's times are fitted to the rows where the server kept up, and its cache is from the use that was reported.
 */
export const QWEN = {
  name: 'Qwen3-8B',
  engine: {
    stepMs: 7.2,
    promptTokenMs: 0.03,
    outputTokenMs: 0.03,
    contextTokenMs: 3.3e-5,
    batch: 128,
    cacheTokens: 4e5,
  },
  average: 'median',
  rows: [
    [8192, 256, 0.97, 11, 1],
    [8192, 256, 1.68, 17, 0.98],
    [8192, 256, 2.29, 32, 0.681],
    [8192, 256, 3.47, 63, 0.001, 'fell behind'],
    [2048, 2048, 0.53, 9, 1],
    [2048, 2048, 0.83, 10, 1],
    [2048, 2048, 1.18, 12, 1],
    [2048, 2048, 1.6, 16, 1],
    [2048, 2048, 2.34, 29, 0.535, 'fell behind'],
    [256, 4096, 0.53, 9, 0.994],
    [256, 4096, 0.83, 11, 0.996],
    [256, 4096, 1.18, 16, 1],
    [256, 4096, 1.6, 22, 0.591, 'fell behind'],
  ].map(([inputTokens, outputTokens, rate, perTokenMs, met, fellBehind]) => ({
    ...{ mix: { inputTokens, outputTokens }, rate, perTokenMs, met, keptUp: !fellBehind },
  })),
};

/**
 * Llama-3.1-8B, with evenly spaced requests. From llm-inferno/model-trainer (Apache-2.0),
 * experiments/exp1/data/sweep-i1024-o1024.json. Flooded, it finished 5.9 a second. The engine's times are those that
 * llm-inferno/control-loop gives for this model on an H100, unchanged. Its cap and cache are guesses that no row reaches.
 */
export const LLAMA = {
  name: 'Llama-3.1-8B',
  engine: {
    stepMs: 6.49,
    promptTokenMs: 0.0219,
    outputTokenMs: 0.0219,
    contextTokenMs: 4.96e-5,
    batch: 256,
    cacheTokens: 4e5,
  },
  average: 'mean',
  rows: [
    [0.15, 6.8],
    [0.86, 7.6],
    [1.56, 8.4],
    [2.25, 9.3],
    [2.94, 10.3],
    [3.63, 12.1],
    [4.31, 13.6],
    [4.97, 15.9],
    [5.6, 19.7],
  ].map(([rate, perTokenMs]) => ({
    ...{ mix: { inputTokens: 1024, outputTokens: 1024, evenlySpaced: true }, rate, perTokenMs, keptUp: true },
  })),
};

/** Two hours of one row on one replica. */
export function loadTest({ engine, average }, { mix, rate }) {
  const all = [];
  const add = (step, _, firstTokenMs, perTokenMs) => step >= 0 && all.push({ firstTokenMs, perTokenMs });
  const trace = { start: 0, stepMs: 7_200_000, values: [rate], spread: 0, ...mix };
  const report = new ServingPlayer({ trace, engine }, {}, { add }).playStep(() => 1);
  const answered = all.map(({ perTokenMs }) => perTokenMs).filter(Number.isFinite);
  const median = answered.sort((a, b) => a - b)[answered.length >> 1];
  return {
    perTokenMs: average === 'median' ? median : report.perToken.meanMs,
    met: all.filter(({ firstTokenMs, perTokenMs }) => firstTokenMs <= 2000 && perTokenMs <= 50).length / all.length,
    keptUp: report.aborted === 0 && report.firstToken.meanMs < 2000,
    finished: report.finished,
  };
}
