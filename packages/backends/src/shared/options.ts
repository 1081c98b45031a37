import { readFile } from 'node:fs/promises';
import { checkOptions, optionError, type OptionPath, type Schema } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';

/** The schema of any text that is not empty. */
export const textSchema = (description: string): Schema => ({ type: 'string', minLength: 1, description });

/** `checkOptions`, for all but the options that hold a host's objects, which no schema can describe. */
export function checkOptionsExcept(objects: readonly string[], schema: Schema, options: unknown): void {
  const isObject = typeof options === 'object' && options !== null && !Array.isArray(options);
  const absent = Object.fromEntries(objects.map((name) => [name, undefined]));
  checkOptions(schema, isObject ? { ...options, ...absent } : options);
}

/** For an option that the schema has found to be a URL. */
export function checkOrigin(option: string, url: string | undefined): void {
  if (url === undefined || new URL(url).href === `${new URL(url).origin}/`) return;
  throw optionError([option], 'must be an origin alone, with no path, query or password');
}

/**
 * The trimmed text of the file that an option names, if it names one. An error leaves the path out, as a secret in its
 * place is an easy slip.
 */
export async function readOptionFile(option: OptionPath, path: string | undefined): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const content = await readFile(path, 'utf8').catch((error: unknown) => {
    throw optionError(option, `could not be read (${systemCode(error) ?? 'not a path'})`);
  });
  // An empty list of certificates would pass for none, and the system's would be trusted in its place.
  if (content.trim() === '') throw optionError(option, 'names an empty file');
  return content.trim();
}
