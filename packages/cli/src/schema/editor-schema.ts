import { type Schema, withSchema } from '@prescale/core';
import { mapValues } from '../map-values.js';
import { type Catalogs, catalogsWith, KINDS } from '../plugins/catalogs.js';
import { choiceOf } from '../plugins/choices.js';
import { configSchemaOf } from '../config/schema.js';

type Json = Record<string, unknown>;

/** Validators refuse a format that they do not know, so ours become patterns. */
const PATTERNS = {
  'time-span': '^([0-9]+(\\.[0-9]+)?(ms|[smhd]))+$',
  'http-url': '^[Hh][Tt][Tt][Pp][Ss]?://',
  timezone: '^[A-Za-z0-9_+:/-]+$',
};

const REFERENCE = {
  type: 'string',
  pattern: '\\$\\{([A-Za-z_][A-Za-z0-9_]*|file:[^}]+)\\}',
  description: 'Filled in from the environment or a file',
};

/** Stands for any plugin that is not known here. No real one can have this name. */
const ANY = '*';
const UNKNOWN_PLUGINS: Partial<Catalogs> = Object.fromEntries(
  KINDS.map((kind) => [kind, { [ANY]: { create: withSchema({ type: 'object' }, () => undefined) } }]),
);

/**
 * The configuration's schema in plain JSON Schema, draft 7, as text. Given the plugins that a file's modules add, it
 * has their options too. Otherwise it lets any file that lists some modules name any plugin.
 */
export function editorSchema(added?: readonly Partial<Catalogs>[]): string {
  const definitions: Record<string, Json> = { reference: REFERENCE };
  const names = new Map<string, string>();

  /** Plugins appear in many places, and are written out once. */
  function define(key: string, json: Json): Json {
    const text = JSON.stringify(json);
    if (!names.has(text)) {
      let name = key;
      for (let n = 2; Object.hasOwn(definitions, name); n++) name = `${key}${n}`;
      names.set(text, name);
      definitions[name] = json;
    }
    return { $ref: `#/definitions/${names.get(text)}` };
  }

  function convert(schema: Schema, key: string): Json {
    const { type, properties, items, additionalProperties } = schema;
    if (!type && properties) return convertPredictor(schema, properties);
    if (type === 'array') return { ...schema, items: items && convert(items, `${key}Item`) };
    if (type !== 'object') return convertScalar(schema);
    const { [ANY]: unknown, ...known } = properties ?? {};
    return define(key, {
      ...schema,
      properties: properties && mapValues(known, convert),
      additionalProperties: unknown ?? (additionalProperties && convert(additionalProperties, `${key}Entry`)),
    });
  }

  function convertPredictor(schema: Schema, choices: Readonly<Record<string, Schema>>): Json {
    const bare: Schema[] = [{ enum: Object.keys(choices).filter((name) => name !== ANY) }];
    if (ANY in choices) bare.push({ type: 'string' });
    const anyOf = [convertScalar({ anyOf: bare }), convert(choiceOf(choices), 'forecaster')];
    return { ...schema, properties: undefined, anyOf };
  }

  const strict = configSchemaOf(catalogsWith(added ?? []));
  const properties = mapValues(strict.properties!, convert);
  const body = added ? { properties } : dependingOnPlugins(properties);

  function dependingOnPlugins(withoutAny: Record<string, Json>): Json {
    const withAny = mapValues(configSchemaOf(catalogsWith([UNKNOWN_PLUGINS])).properties!, convert);
    const { workloads, discovery, pools, store } = withoutAny;
    return {
      properties: withAny,
      if: { properties: { plugins: false } },
      then: { properties: { workloads, discovery, pools, store } },
    };
  }

  const root = { $schema: 'http://json-schema.org/draft-07/schema#', title: 'prescale configuration' };
  return `${JSON.stringify({ ...root, ...strict, ...body, definitions }, null, 2)}\n`;
}

function convertScalar(schema: Schema): Json {
  const { description, default: byDefault, writeOnly, formatMinimum, formatMaximum } = schema;
  const range = formatMaximum && `From ${formatMinimum ?? '0s'} to ${formatMaximum}`;
  const notes = {
    description: [description, range].filter(Boolean).join('. ') || undefined,
    default: byDefault,
    writeOnly,
  };
  const forms = (schema.anyOf ?? [schema]).map(constraintsOf);
  const takesAnyText = forms.every((form) => form.type === 'string' && !form.pattern && !form.enum);
  return takesAnyText
    ? { ...notes, ...forms[0] }
    : { ...notes, anyOf: [...forms, { $ref: '#/definitions/reference' }] };
}

function constraintsOf(schema: Schema): Json {
  const { type, minimum, exclusiveMinimum, maximum, minLength, format } = schema;
  const pattern = format ? PATTERNS[format] : schema.pattern;
  return { type, enum: schema.enum, minimum, exclusiveMinimum, maximum, minLength, pattern };
}
