import { formatDuration } from '@prescale/core';
import type { TensorFlowBackend, TrainProgress, TrainResult } from '@prescale/predictors/train';
import { isoTime, percent } from '../text/format.js';
import { jsonLine } from '../text/json-line.js';
import { table } from '../text/table.js';

/** Makes a listener that prints the backend, and then a line for each tenth of the work. */
export function progressPrinter(print: (text: string) => void): (progress: TrainProgress) => void {
  const tenthOf = (batch: number, batches: number): number => Math.floor((10 * batch) / batches);
  return ({ backend, batch, batches }) => {
    if (batch === 0)
      print(`Training ${placeOf(backend)}${backend.nativeProblem ? `. ${backend.nativeProblem}` : ''}\n`);
    else if (tenthOf(batch, batches) > tenthOf(batch - 1, batches)) {
      print(`${percent(batch / batches).padStart(5)}${batch === batches ? ', validating' : ''}\n`);
    }
  };
}

function placeOf({ name, gpu }: TensorFlowBackend): string {
  return `on ${gpu ? 'a GPU' : 'the CPU'}, with TensorFlow.js's ${name} backend`;
}

/** The result as `--json` prints it. */
export function resultJson({ improved, weights, backend, validation }: TrainResult, out: string): string {
  const { from, to, loss, error, lossWithoutSides, objection, horizons } = validation;
  const result = {
    improved,
    out: improved ? out : undefined,
    sides: weights.sides,
    backend: { ...backend, nativeProblem: backend.nativeProblem },
    validation: {
      ...{ from: isoTime(from), to: isoTime(to), loss, error, lossWithoutSides, objection },
      horizons: horizons.map(({ horizonMs, ...score }) => ({ horizon: formatDuration(horizonMs), ...score })),
    },
  };
  return jsonLine(result);
}

/** The result for a person. */
export function formatResult({ improved, weights, backend, validation }: TrainResult, out: string): string {
  const { from, to, horizons, lossWithoutSides, objection } = validation;
  const sides = weights.sides.length > 0 ? `, which uses the side signals ${weights.sides.join(', ')}` : '';
  return [
    `Trained    ${placeOf(backend)}`,
    `Validated  ${isoTime(from)} to ${isoTime(to)}, against the old weights`,
    '',
    ...table([
      ['ahead', 'error', 'pinball loss'],
      ...horizons.map(({ horizonMs, error, loss }) => [formatDuration(horizonMs), change(error), change(loss)]),
      ['mean', change(validation.error), change(validation.loss)],
      ...(lossWithoutSides === undefined ? [] : [['without side signals', '', change(lossWithoutSides)]]),
    ]),
    '',
    improved ? `The new weights are better. Wrote ${out}${sides}.` : `The new weights are not kept: ${objection}.`,
    '',
  ].join('\n');
}

function change(ratio: number): string {
  return `${ratio < 1 ? '-' : '+'}${percent(Math.abs(ratio - 1), 1)}`;
}
