import { resolve } from 'node:path';
import type { Schema } from '@prescale/core';
import { mapValues } from '../map-values.js';
import { asLiteral, mapReferences } from './references.js';
import { configSchema } from './schema.js';

/** Keys that stand among secrets, and only say who is asking. */
const NO_SECRET = /^(username|x-scope-orgid)$/i;
/** A user, a password or a query string, any of which may be a key. */
const SECRET_IN_URL = /^[a-z][\w+.-]*:\/\/(?:(.*)@)?[^?]*(?:\?(.*))?/is;

/**
 * A configuration as it was written, made fit to show and to save anywhere: each secret becomes a `${NAME}`, and each
 * path that starts from `folder` is spelt out. `variables` are the names that it has made up.
 */
export function shareable(written: object, folder: string): { config: object; variables: string[] } {
  const names = new Map<string, string>();

  function variableFor(secret: string, path: readonly string[]): string {
    if (!names.has(secret)) {
      const words = path.slice(-2).join('_');
      const stem = words.replace(/(?<=[a-z])(?=[A-Z])|\W+/g, '_').toUpperCase();
      let name = stem;
      for (let n = 2; [...names.values()].includes(name); n++) name = `${stem}_${n}`;
      names.set(secret, name);
    }
    return `\${${names.get(secret)}}`;
  }

  function walk(value: unknown, schema: Schema = {}, path: readonly string[] = [], inSecret = false): unknown {
    const isSecret = inSecret || schema.writeOnly === true;
    if (Array.isArray(value)) return value.map((item) => walk(item, schema.items, path, isSecret));
    if (typeof value === 'object' && value !== null) {
      return mapValues(value as Record<string, unknown>, (inner, key) => {
        const own = schema.properties && Object.hasOwn(schema.properties, key) ? schema.properties[key] : undefined;
        const isPath = typeof inner === 'string' && (own ? key.endsWith('File') : key === 'modelFile');
        if (isPath) return fromFolder(inner, folder);
        return walk(inner, own ?? (schema.additionalProperties || undefined), [...path, key], isSecret);
      });
    }
    if (typeof value !== 'string') return value;
    if (holdsSecret(value, isSecret && !NO_SECRET.test(path.at(-1)!))) return variableFor(value, path);
    return mapReferences(value, (whole, file) => (file ? `\${file:${resolve(folder, file)}}` : whole));
  }

  return { config: walk(written, configSchema) as object, variables: [...names.values()] };
}

function holdsSecret(text: string, isSecretOption: boolean): boolean {
  const literal = mapReferences(text, () => '');
  const [isUrl, user = '', query = ''] = SECRET_IN_URL.exec(literal) ?? [];
  // In `user:${PASSWORD}@`, what is left is only the user's name.
  if (isUrl && (/^[^:]+$|:./s.test(user) || /=[^&]/.test(query))) return true;
  return isSecretOption && !/^((basic|bearer|token) +)?$/i.test(literal) && !isUrl;
}

function fromFolder(path: string, folder: string): string {
  return path.includes('${') ? path : asLiteral(resolve(folder, path));
}
