import { createHistory, DAY_MS, MINUTE_MS, type ModelSpec } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import { createRandom } from '@prescale/core/simulate';
import { modelSpecFor } from '../packages/core/src/forecast/horizons.js';
import { encodeExamples } from '../packages/predictors/src/train/dataset.js';

export const DAY = DAY_MS / MINUTE_MS;
export const HISTORY = 28 * DAY;
export const SIZING = { maxReplicas: 100 };

const random = createRandom(1);

/** Six weeks of minutes: a daily wave, a spike each morning, and 5% noise. */
export const DEMAND = Float32Array.from({ length: HISTORY + 14 * DAY }, (_, t) => {
  const spike = t % DAY >= 360 && t % DAY < 405 ? 150 : 0;
  return (100 + 40 * Math.sin((2 * Math.PI * t) / DAY) + spike) * (1 + 0.05 * random.normal());
});

/** What the loop asks of a model at the default lead. */
export const SPEC: ModelSpec = modelSpecFor(resolveSizing(SIZING), MINUTE_MS);

export const WEEK_OF_HISTORY = createHistory({ values: DEMAND, length: 7 * DAY });

/** The network's inputs at the end of that week. */
export const exampleRow = (): Float32Array => encodeExamples(WEEK_OF_HISTORY, SPEC, [], [WEEK_OF_HISTORY.last])[0]!;
