import { systemClock } from '@prescale/core';
import { packHalves, unpackHalves } from '../bi-lstm/half-floats.js';
import type { Job } from './job.js';
import type { TrainResult } from './train-options.js';
import { Examples } from './examples.js';
import type { Tf } from './graph.js';
import { learn } from './learn.js';
import { stretchesOf } from './stretches.js';
import { compareWith } from './validate.js';
import { widen } from './widen.js';

/** Neighbouring examples say nearly the same, so more would only take memory and time. */
const MOST_EXAMPLES = { learning: 12_000, choice: 1000, verdict: 2000 };
/** Part of a change often does better than all of it (Wortsman and others, 2022). */
const SHARES_OF_THE_CHANGE = [0.25, 0.5, 0.75, 1];

/** Learns, chooses how much of that to keep, and gives the verdict, each on its own stretch of the trace. */
export async function fineTune(
  tf: Tf,
  job: Job,
  onBatch: (batch: number) => void,
): Promise<Omit<TrainResult, 'backend'>> {
  const { trace } = job;
  const { sides, values: start } = widen(job.weights, Object.keys(trace.sides));
  const stretches = stretchesOf(trace.values.length);
  const examplesFor = (use: keyof typeof stretches) => new Examples(job, sides, stretches[use], MOST_EXAMPLES[use]);

  onBatch(0);
  await systemClock.pause();
  const learning = learn(tf, start, examplesFor('learning'), job);
  let step = learning.next();
  for (; !step.done; step = learning.next()) {
    onBatch(step.value);
    // Only between batches can the process see that its parent has gone.
    await systemClock.pause();
  }

  const values = choose(start, step.value, examplesFor('choice'));
  const comparison = compareWith(start, examplesFor('verdict'))(values);
  const timeAt = (position: number): number => trace.start + position * trace.stepMs;
  const validation = { from: timeAt(stretches.verdict.from), to: timeAt(stretches.verdict.to - 1), ...comparison };
  const improved = comparison.objection === undefined;
  return { improved, weights: improved ? { sides, values } : job.weights, validation };
}

/** The best of the weights on the way from `start` along `change`, rounded as a model file will hold them. */
function choose(start: Float32Array, change: Float32Array, examples: Examples): Float32Array {
  const compare = compareWith(start, examples);
  const candidates = SHARES_OF_THE_CHANGE.map((share) => {
    const values = unpackHalves(packHalves(start.map((weight, i) => weight + share * change[i]!)));
    return { values, ...compare(values) };
  });
  const sound = candidates.filter(({ objection }) => objection === undefined);
  return (sound.sort((a, b) => a.loss - b.loss)[0] ?? candidates[0]!).values;
}
