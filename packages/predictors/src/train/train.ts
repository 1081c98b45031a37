import { isPrescaleError } from '@prescale/core';
import type { TrainOptions, TrainResult } from './train-options.js';
import { runChild } from './run-child.js';
import { toJob, trainSchema } from './to-job.js';

/**
 * Fine-tunes the Bi-LSTM on a trace, in a child process, and teaches it the trace's side signals. The end of the
 * trace is held back, and the new weights are kept only if they beat the old there.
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
