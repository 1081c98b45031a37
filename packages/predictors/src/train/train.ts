import { isPrescaleError } from '@prescale/core';
import type { TrainOptions, TrainResult } from './train-options.js';
import { runChild } from './run-child.js';
import { toJob, trainSchema } from './to-job.js';

/**
 * Fine-tunes the Bi-LSTM on a trace, in a child process, and teaches it the trace's side signals. The end of the
 * trace is held back, and the new weights are kept only if they beat the old there.
 *
 * TensorFlow.js never loads in your process, and the child ends when that does. A step under a minute is thinned to the
 * newest value of each minute, as the loop does.
 *
 * - The first 65% of the trace is learned, at 15 horizons from 2 minutes to 7 hours. Side signals are hidden at random,
 *   and one with no value above zero here is left out.
 * - The next 15% chooses how much of the change to keep: a quarter, a half, three quarters or all.
 * - The last 20% gives the verdict. The new weights' pinball loss must be under 0.995 times the old ones' on average,
 *   at most 1.1 times at each horizon, and at most 1.05 times with the side signals hidden. Old weights that were
 *   trained on these days have the advantage.
 *
 * @example
 * const { improved, weights } = await train({ trace, timezone: 'Europe/Berlin' });
 * if (improved) await writeFile('model.json', encodeModelFile(weights));
 */
export async function train(options: TrainOptions): Promise<TrainResult> {
  const job = toJob(options);
  if (options.backend) return runChild(job, options.backend, options);

  let nativeProblem: string;
  try {
    return await runChild(job, 'native', options);
  } catch (error) {
    if (isPrescaleError(error, 'missing-dependency')) nativeProblem = '@tensorflow/tfjs-node-gpu is not installed';
    else if (isPrescaleError(error, 'unexpected')) nativeProblem = error.message;
    else throw error;
  }
  const result = await runChild(job, 'wasm', {
    signal: options.signal,
    onProgress: (progress) => options.onProgress?.({ ...progress, backend: { ...progress.backend, nativeProblem } }),
  });
  return { ...result, backend: { ...result.backend, nativeProblem } };
}
train.schema = trainSchema;
