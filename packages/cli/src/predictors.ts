import type { Predictor, Schema } from '@prescale/core';
import { auto, biLstm, holtWinters, lastValue, quantileRegression, seasonalNaive } from '@prescale/predictors';

/** Those that take no options have no schema. */
export type PredictorFactory = ((options?: object) => Predictor) & { readonly schema?: Schema };

/** The predictors by their factories' names, as a configuration file writes them. */
export const PREDICTORS: Readonly<Record<string, PredictorFactory>> = {
  auto,
  lastValue,
  quantileRegression,
  biLstm,
  holtWinters,
  seasonalNaive,
};

/** A factory's name as `--predictor` writes it: `last-value`. */
export const predictorFlag = (name: string): string => name.replace(/[A-Z]/g, '-$&').toLowerCase();

/** The predictors by those names. */
export const PREDICTORS_BY_FLAG = Object.fromEntries(
  Object.entries(PREDICTORS).map(([name, create]) => [predictorFlag(name), create]),
);

/** The warning for a model that was trained on side signals that its `owner`, such as "the trace", does not have. */
export function lackedSides(
  file: string,
  trained: readonly string[],
  given: object = {},
  owner = 'the trace',
): string[] {
  const lacked = trained.filter((name) => !Object.hasOwn(given, name));
  if (lacked.length === 0) return [];
  const signals = `side signal${lacked.length === 1 ? '' : 's'} ${lacked.map((name) => JSON.stringify(name)).join(', ')}`;
  return [`${file} was trained on the ${signals}, which ${owner} lacks. It forecasts without`];
}
