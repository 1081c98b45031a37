import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { optionError, type OptionPath, type Schema } from '@prescale/core';
import { systemReason } from '../input-errors.js';
import { mapValues } from '../map-values.js';

type Options = Readonly<Record<string, unknown>>;

/** By convention, an option that holds a path is called `file` or `folder`, or has a name that ends in one of them. */
export const isPathOption = (key: string): boolean => /(^f|F)(ile|older)$/.test(key);

/** Options with their relative paths taken from `folder`. Keys of the user's own, such as labels, are never paths. */
export function resolvePaths<Given extends object>(
  given: Given,
  schema: Schema,
  folder: string,
): { options: Given; requireReadable: () => void } {
  const files = new Map<OptionPath, string>();
  const walk = (options: Options, { properties = {} }: Schema, path: OptionPath): Options =>
    mapValues(options, (value, key) => {
      const own = Object.hasOwn(properties, key) ? properties[key] : undefined;
      if (own?.properties && typeof value === 'object' && value) return walk(value as Options, own, [...path, key]);
      if (!own || typeof value !== 'string' || !isPathOption(key)) return value;
      if (!/folder$/i.test(key)) files.set([...path, key], resolve(folder, value));
      return resolve(folder, value);
    });
  return {
    options: walk(given as Options, schema, []) as Given,
    requireReadable: () => files.forEach(requireReadable),
  };
}

function requireReadable(file: string, option: OptionPath): void {
  let code: string | undefined;
  try {
    accessSync(file, constants.R_OK);
    if (statSync(file).isDirectory()) code = 'EISDIR';
  } catch (error) {
    code = (error as NodeJS.ErrnoException).code ?? 'not a path';
  }
  // The path is left out, as it may be a token that was meant for another option.
  if (code) throw optionError(option, `must name a readable file: ${systemReason({ code })}`);
}
