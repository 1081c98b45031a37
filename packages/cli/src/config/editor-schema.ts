import type { Schema } from '@prescale/core';
import { mapValues } from '../map-values.js';
import { PREDICTOR_FORMS } from '../plugins/create-predictor.js';
import { configSchema } from './schema.js';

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

/** The configuration's schema in plain JSON Schema, draft 7, as text. */
export function editorSchema(): string {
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
    if (key === 'predictor') return { ...schema, anyOf: PREDICTOR_FORMS.map((form) => convert(form, 'forecaster')) };
    if (type === 'array') return { ...schema, items: items && convert(items, `${key}Item`) };
    if (type !== 'object') return convertScalar(schema);
    return define(key, {
      ...schema,
      properties: properties && mapValues(properties, convert),
      additionalProperties: additionalProperties && convert(additionalProperties, `${key}Entry`),
    });
  }

  const properties = mapValues(configSchema.properties!, convert);
  const root = { $schema: 'http://json-schema.org/draft-07/schema#', title: 'prescale configuration' };
  return `${JSON.stringify({ ...root, ...configSchema, properties, definitions }, null, 2)}\n`;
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

function constraintsOf({
  type,
  enum: choices,
  minimum,
  exclusiveMinimum,
  maximum,
  minLength,
  pattern,
  format,
}: Schema): Json {
  return {
    type,
    enum: choices,
    minimum,
    exclusiveMinimum,
    maximum,
    minLength,
    pattern: format ? PATTERNS[format] : pattern,
  };
}
