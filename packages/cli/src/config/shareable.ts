import { resolve } from 'node:path';
import type { Schema } from '@prescale/core';
import { mapValues } from '../map-values.js';
import { isModulePath } from '../plugins/find-module.js';
import { isPathOption } from '../plugins/paths.js';
import { asLiteral, mapReferences } from './references.js';

/** A user, a password or a query string, any of which may be a key. */
const SECRET_IN_URL = /^[a-z][\w+.-]*:\/\/(?:(.*)@)?[^?]*(?:\?(.*))?/is;

/**
 * A configuration as it was written, made fit to show and to save anywhere: each secret becomes a `${NAME}`, and each
 * relative path is spelt out from the `folderOf` its keys. `variables` are the names that it has made up.
 */
export function shareable(
  written: object,
  configSchema: Schema,
  folderOf: (keys: readonly string[]) => string,
): { config: object; variables: string[] } {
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
        if (own && typeof inner === 'string' && isPathOption(key)) return fromFolder(inner, folderOf(path));
        return walk(inner, own ?? (schema.additionalProperties || undefined), [...path, key], isSecret);
      });
    }
    if (typeof value === 'number' && isSecret) return variableFor(`${value}`, path);
    if (typeof value !== 'string') return value;
    if (holdsSecret(value, isSecret && !isPlain(path.at(-1)!, value))) return variableFor(value, path);
    const folder = folderOf(path);
    if (path[0] === 'plugins' && isModulePath(value)) return fromFolder(value, folder);
    return mapReferences(value, (whole, file) => (file ? `\${file:${resolve(folder, file)}}` : whole));
  }

  return { config: walk(written, configSchema) as object, variables: [...names.values()] };
}

/** Among secrets, some keys only say who is asking, and a broker's URL is secret only by its password. */
function isPlain(key: string, text: string): boolean {
  return /^(username|x-scope-orgid)$/i.test(key) || (key === 'broker' && SECRET_IN_URL.test(text));
}

function holdsSecret(text: string, isSecretOption: boolean): boolean {
  const literal = mapReferences(text, () => '');
  const [isUrl, user = '', query = ''] = SECRET_IN_URL.exec(literal) ?? [];
  // In `user:${PASSWORD}@`, what is left is only the user's name.
  if (isUrl && (/^[^:]+$|:./s.test(user) || /=[^&]/.test(query))) return true;
  return isSecretOption && !/^((basic|bearer|token) +)?$/i.test(literal);
}

function fromFolder(path: string, folder: string): string {
  return path.includes('${') ? path : asLiteral(resolve(folder, path));
}
