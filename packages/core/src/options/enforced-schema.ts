import type { OptionPath } from '../errors.js';
import { checkOptions, optionError, withinOption } from './check-options.js';
import type { Schema } from './schema.js';

type Keywords = Readonly<Record<string, Schema>>;

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean'] as const;
const FORMATS = ['time-span', 'timezone', 'http-url'];
/** They ask nothing of a value, and generators of schemas add them. */
const NOTES = ['$schema', '$comment', 'title', 'examples', 'deprecated'];

/** An author who forgets `writeOnly` must not be the cause of a secret in a log. */
const NAMES_A_SECRET = /(token|password|secret|api_?key)$/i;

const anything: Schema = {};
const text: Schema = { type: 'string' };
const count: Schema = { type: 'integer', minimum: 0 };
const number: Schema = { type: 'number' };
const duration: Schema = { type: 'string', format: 'time-span' };

const EVERYWHERE: Keywords = { description: text, default: anything, writeOnly: { type: 'boolean' } };
const BOUNDS: Keywords = { minimum: number, exclusiveMinimum: number, maximum: number };
const BY_TYPE: Record<(typeof TYPES)[number], Keywords> = {
  object: {
    properties: { type: 'object' },
    required: { type: 'array', items: text },
    ...{ additionalProperties: anything, minProperties: count, maxProperties: count },
  },
  array: { items: anything, minItems: count },
  string: { minLength: count, pattern: text, patternHint: text, format: anything },
  number: BOUNDS,
  integer: BOUNDS,
  boolean: {},
};

/**
 * Somebody else's schema of options, as `checkOptions` will enforce it. A keyword that would have no effect is refused,
 * and an object that lists its `properties` takes no others unless it says so.
 */
export function enforcedSchema(schema: unknown): Schema {
  return withinOption(['schema'], () => {
    checkOptions({ type: 'object', required: ['type'], properties: { type: { enum: ['object'] } } }, schema);
    return enforced(schema, []);
  });
}

function enforced(given: unknown, path: OptionPath): Schema {
  const schema = withinOption(path, () => withoutNotes(given));
  const { properties, items, anyOf, additionalProperties = properties && false } = schema;
  const entries = Object.entries(properties ?? {});
  const result: Schema = {
    ...schema,
    ...(properties && {
      properties: Object.fromEntries(entries.map(([key, one]) => [key, property(key, one, path)])),
    }),
    ...(additionalProperties !== undefined && {
      additionalProperties:
        additionalProperties === false ? false : enforced(additionalProperties, [...path, 'additionalProperties']),
    }),
    ...(items !== undefined && { items: enforced(items, [...path, 'items']) }),
    ...(anyOf && { anyOf: anyOf.map((one, i) => alternative(one, [...path, 'anyOf', i])) }),
  };
  withinOption(path, () => requireConsistent(result));
  return result;
}

function property(key: string, given: unknown, path: OptionPath): Schema {
  const schema = enforced(given, [...path, 'properties', key]);
  return schema.type === 'string' && NAMES_A_SECRET.test(key) ? { writeOnly: true, ...schema } : schema;
}

function withoutNotes(given: unknown): Schema {
  checkOptions({ type: 'object', properties: { type: { enum: TYPES }, format: { enum: FORMATS } } }, given);
  const entries = Object.entries(given as object).filter(([key, value]) => value !== undefined && !NOTES.includes(key));
  const schema: Schema = Object.fromEntries(entries);
  const keywords = { ...keywordsOf(schema), ...EVERYWHERE };
  const [idle] = entries.find(([key]) => !Object.hasOwn(keywords, key)) ?? [];
  if (idle !== undefined) {
    const remedy = `Use only ${Object.keys(keywords).join(', ')} here, and check the rest in the factory`;
    throw optionError([idle], `would not be enforced. ${remedy}`);
  }
  checkOptions({ type: 'object', properties: keywords }, schema);
  return schema;
}

/** The keywords that `meets` looks at for this schema, each with what it may hold. */
function keywordsOf({ anyOf, enum: choices, type, format }: Schema): Keywords {
  if (anyOf !== undefined) return { anyOf: { type: 'array', minItems: 1 } };
  if (choices !== undefined) return { type: { enum: ['string'] }, enum: { type: 'array', minItems: 1, items: text } };
  if (type !== 'string' || !format) return { type: anything, ...(type && BY_TYPE[type]) };
  const bounds: Keywords = format === 'time-span' ? { formatMinimum: duration, formatMaximum: duration } : {};
  return { type: anything, format: anything, ...bounds };
}

function alternative(given: unknown, path: OptionPath): Schema {
  const schema = enforced(given, path);
  if (schema.type !== 'object' && schema.type !== 'array' && !schema.anyOf && !schema.writeOnly) return schema;
  throw optionError(path, 'would not be enforced: an alternative must be a plain value, and not writeOnly by itself');
}

function requireConsistent(schema: Schema): void {
  const { pattern = '', required = [], properties = {}, additionalProperties } = schema;
  try {
    new RegExp(pattern);
  } catch {
    throw optionError(['pattern'], 'must be a regular expression');
  }
  const unlisted = required.find((key) => additionalProperties === false && !Object.hasOwn(properties, key));
  if (unlisted !== undefined) throw optionError(['required'], `names ${unlisted}, which is not among the properties`);
  if (schema.default !== undefined) withinOption(['default'], () => checkOptions(schema, schema.default));
}
