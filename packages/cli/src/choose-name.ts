import { checkOptions } from '@prescale/core';

/** The one of `names` that was `given`, which may be left out if there is only one. A refusal calls it `what`. */
export function chooseName(what: string, given: string | undefined, names: readonly string[]): string {
  const name = given ?? (names.length === 1 ? names[0] : undefined);
  checkOptions({ type: 'object', required: [what], properties: { [what]: { enum: names } } }, { [what]: name });
  return name!;
}
