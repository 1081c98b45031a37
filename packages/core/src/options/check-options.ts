import { isPrescaleError, type OptionPath, PrescaleError } from '../errors.js';
import { closest } from './closest.js';
import { expectation, meets } from './expectation.js';
import type { Schema } from './schema.js';

const LONGEST_QUOTE = 60;

/**
 * Throws `invalid-options` for the first option that breaks the schema, naming it and what is valid.
 * A key whose value is `undefined` counts as absent.
 */
export function checkOptions(schema: Schema, options: unknown): void {
  check(schema, options, [], false);
}

/** An `invalid-options` error whose message is the option's name followed by `problem`. */
export function optionError(path: OptionPath, problem: string): PrescaleError {
  return new PrescaleError('invalid-options', `${formatPath(path)} ${problem}`, { path });
}

/** Runs `make`, whose options sit at `path`, so that a fault in one of them is named by its full path. */
export function withinOption<Made>(path: OptionPath, make: () => Made): Made {
  try {
    return make();
  } catch (error) {
    if (!isPrescaleError(error, 'invalid-options')) throw error;
    const inner = error.path ?? [];
    throw optionError([...path, ...inner], error.message.replace(`${formatPath(inner)} `, ''));
  }
}

/** An option's name as messages write it, such as `workloads[0].lead`. */
export function formatPath(path: OptionPath): string {
  const parts = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`));
  return parts.join('').replace(/^\./, '') || 'the options';
}

function check(schema: Schema, value: unknown, path: OptionPath, insideSecret: boolean): void {
  // A URL may hold a password, however it is misspelt.
  const secret = insideSecret || schema.writeOnly === true || schema.format === 'http-url';
  if (!meets(schema, value)) {
    // Text where an object belongs may be a secret that was meant to go inside it.
    const quiet = secret || (schema.type === 'object' && typeof value === 'string');
    throw optionError(path, `must be ${expectation(schema)}${quiet ? '' : `, not ${quote(value)}`}`);
  }
  if (schema.type === 'array') {
    (value as unknown[]).forEach((item, index) => check(schema.items ?? {}, item, [...path, index], secret));
  }
  if (schema.type === 'object') checkKeys(schema, value as Record<string, unknown>, path, secret);
}

function checkKeys(schema: Schema, object: Record<string, unknown>, path: OptionPath, secret: boolean): void {
  const { properties = {}, required = [], additionalProperties = {} } = schema;
  const known = Object.keys(properties);
  const given = Object.keys(object).filter((key) => object[key] !== undefined);

  for (const key of given) {
    if (known.includes(key)) check(properties[key]!, object[key], [...path, key], secret);
    else if (secret) checkSecretEntry(additionalProperties, key, object[key], path, known);
    else if (additionalProperties) check(additionalProperties, object[key], [...path, key], false);
    else throw optionError([...path, key], `is not an option. ${suggestion(key, known)}`);
  }
  const absent = required.find((key) => object[key] === undefined);
  if (absent) throw optionError([...path, absent], `is required, and must be ${expectation(properties[absent] ?? {})}`);

  const { minProperties = 0, maxProperties = Infinity } = schema;
  const choices = known.length > 0 ? ` of ${known.join(', ')}` : '';
  if (given.length < minProperties)
    throw optionError(path, `must have at least ${minProperties}${choices || ' entry'}`);
  if (given.length > maxProperties) throw optionError(path, `must have only ${maxProperties}${choices}`);
}

// A slip can make a key of a secret, so the error's message and path both stop at the object that holds it.
function checkSecretEntry(schema: Schema | false, key: string, value: unknown, path: OptionPath, known: string[]) {
  if (!schema) throw optionError(path, `has a key that is not an option. ${suggestion(key, known)}`);
  try {
    check(schema, value, path, true);
  } catch {
    throw optionError(path, `has a value that is not valid. Each must be ${expectation(schema)}`);
  }
}

function suggestion(key: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none here';
  const meant = closest(key, known);
  return `${meant ? `Did you mean ${meant}? ` : ''}Valid options: ${known.join(', ')}`;
}

function quote(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  if (value === null || value === undefined) return 'empty';
  if (typeof value === 'number' || typeof value === 'boolean') return `${value}`;
  if (typeof value !== 'string') return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
  return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
}
