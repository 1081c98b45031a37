import { checkOptions, isPrescaleError, type Schema } from '@prescale/core';
import { encodeModelFile, readModelFile } from '@prescale/predictors';
import { train as trainWeights } from '@prescale/predictors/train';
import { fileError } from '../input-errors.js';
import type { Io } from '../io.js';
import { lackedSides } from '../lacked-sides.js';
import { keptTrace, prepareOutput } from '../output-file.js';
import { decodeText } from '../text/decode.js';
import { createFeedback } from '../text/feedback.js';
import { parseNumber } from '../text/parse-number.js';
import { toReadingOptions } from '../trace/options.js';
import { readTrace } from '../trace/read-trace.js';
import { formatResult, progressPrinter, resultJson } from './summary.js';

/** Beside these it takes the reading flags. */
export interface TrainFlags {
  readonly out: string;
  readonly model?: string;
  readonly timezone?: string;
  readonly batches?: string;
  readonly json?: boolean;
}

const schema: Schema = {
  type: 'object',
  properties: {
    '--model': { type: 'string', minLength: 1 },
    '--batches': trainWeights.schema.properties!.batches!,
  },
};

/** `prescale train`: fine-tunes the Bi-LSTM on a trace, and writes the model if it is better than the old. */
export async function train(file: string, flags: TrainFlags, io: Io): Promise<void> {
  const { out, model, timezone = 'UTC', json } = flags;
  const batches = parseNumber(flags.batches ?? '') || undefined;
  checkOptions(schema, { '--model': model, '--batches': batches ?? flags.batches });
  const reading = toReadingOptions(flags);
  const weights = model === undefined ? undefined : readModelFile(model, decodeText);
  const write = await prepareOutput('--out', out, keptTrace(file));
  const { warn, during, clear } = createFeedback(io);
  const { trace } = await readTrace(file, reading, during('Reading')).finally(clear);
  if (model && weights) lackedSides(model, weights.sides, trace.sides).forEach(warn);

  const [signal, onProgress] = [io.stopSignal(), progressPrinter((text) => io.err(text))];
  const result = await trainWeights({ trace, timezone, weights, batches, signal, onProgress }).catch(
    (error: unknown) => {
      throw isPrescaleError(error, 'invalid-input') ? fileError(file, undefined, error.message) : error;
    },
  );
  if (result.improved) await write(encodeModelFile(result.weights));
  io.out((json ? resultJson : formatResult)(result, out));
}
