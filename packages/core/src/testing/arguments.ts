import { checkOptions, withinOption } from '../options/check-options.js';
import { MOST_REPLICAS, type Schema } from '../options/schema.js';

export const COUNT: Schema = { type: 'integer', minimum: 0, maximum: MOST_REPLICAS };
export const AMOUNT: Schema = { type: 'number', minimum: 0 };
export const TEXT: Schema = { type: 'string' };

/** Tests are often not type-checked, and a misspelt argument must not turn a check into one that cannot fail. */
export function checkArguments(
  method: string,
  given: unknown,
  properties: Readonly<Record<string, Schema>>,
  required: readonly string[] = [],
): void {
  withinOption([method], () =>
    checkOptions({ type: 'object', additionalProperties: false, properties, required }, given),
  );
}
