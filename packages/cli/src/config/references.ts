import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { optionError, type OptionPath, type Schema } from '@prescale/core';
import { formatPath } from '@prescale/core/internal';
import { systemReason } from '../input-errors.js';
import { mapValues } from '../map-values.js';
import { decodeText } from '../text/decode.js';
import { parseNumber } from '../text/parse-number.js';
import { stampOfSync } from './file-stamp.js';
import type { Secrets } from '../secrets.js';

/** `${NAME}` or `${file:PATH}`, perhaps escaped. A name starts with no digit, which leaves PromQL's `${1}` alone. */
const REFERENCE = /(\$?)\$\{(?:file:([^}]+)|([A-Za-z_]\w*)(:?[-=?+][^}]*)?)\}/g;
const MOST_FILE_BYTES = 2 ** 20;

/** Text as a configuration must write it, so that nothing in it is taken for a reference. */
export const asLiteral = (text: string): string => text.replace(REFERENCE, (whole) => `$${whole}`);

/** The text with each reference replaced, given the reference and, for a file's, its path. */
export function mapReferences(text: string, replace: (reference: string, file?: string) => string): string {
  return text.replace(REFERENCE, (whole, escape: string, file?: string) => (escape ? whole : replace(whole, file)));
}

/**
 * Any value of a configuration can be filled in from the environment or from a file:
 *
 * ```yaml
 * prometheus:
 *   url: https://prometheus.example.com
 *   query: sum(rate(gateway_requests_total{cluster="${CLUSTER}"}[2m]))
 *   bearerToken: ${PROMETHEUS_TOKEN}
 *   headers: { X-Scope-OrgID: '${file:secrets/tenant}' }
 * ```
 *
 * - `${NAME}` is the environment variable. One that is not set is an error, and there are no defaults.
 * - `${file:PATH}` is the file's text, without its last line ends. A change to that file is a reload.
 * - `$${NAME}` is the text `${NAME}`.
 * - `$1`, `${1}` and `$NAME` stay as they are. So does `${name}` in a query that has the group `(?P<name>…)`.
 *
 * Between `{ }` or `[ ]`, YAML needs such a value in quotes. Keys are never filled in, and neither is what was filled
 * in. Where a number belongs, the text is read as one.
 *
 * For a secret, prefer an option that names a file, such as `bearerTokenFile`, `basicAuth.passwordFile`, `brokerFile`
 * or `tokenFile`. Those are read for each request or connection, so a secret can rotate without disturbing the loop.
 *
 * A message never quotes a value that is at fault if it was filled in. Wherever else one of six characters or more
 * would appear in a message, such as in a server's answer, the reference appears in its place. The names of workloads,
 * pools, budgets and demands are shown as they are, so keep secrets out of them.
 */
export class References {
  /** The files that have been read, each with its stamp from just before. */
  readonly files = new Map<string, string>();
  /** The references in each option that has any, by its path. */
  private readonly used = new Map<string, string[]>();

  constructor(
    private readonly folder: string,
    private readonly secrets: Secrets,
  ) {}

  /** Only values are filled in, and after the YAML is parsed, so that no text can change the shape of the file. */
  fill(value: unknown, schema: Schema = {}, path: OptionPath = [], around: readonly unknown[] = []): unknown {
    if (typeof value === 'string') return this.fillText(value, schema, path);
    if (typeof value !== 'object' || value === null) return value;
    if (around.includes(value)) throw optionError(path, 'is an alias of something that holds it');
    const within = [...around, value];
    if (Array.isArray(value)) return value.map((item, i) => this.fill(item, schema.items, [...path, i], within));
    return mapValues(value as Record<string, unknown>, (inner, key) => {
      const own = schema.properties?.[key] ?? (schema.additionalProperties || undefined);
      return this.fill(inner, own, [...path, key], within);
    });
  }

  /** A message about the option at `path`, without the value that it quotes if that was filled in. */
  unquote(message: string, path: OptionPath): string {
    const references = this.used.get(formatPath(path))?.join(' and ');
    if (references === undefined) return message;
    return `${message.replace(/, not (".*|-?\d\S*|true|false)$/s, '')}. Its value comes from ${references}`;
  }

  private fillText(text: string, { type }: Schema, path: OptionPath): unknown {
    const references: string[] = [];
    const filled = text.replace(REFERENCE, (whole, escape: string, file?: string, name?: string, more?: string) => {
      if (escape) return whole.slice(1);
      // In `label_replace`, this is a group of the regular expression beside it.
      if (name && new RegExp(`\\(\\?P?<${name}>`).test(text)) return whole;
      if (more) throw optionError(path, `gives \${${name}} a default, which is not supported. Set ${name} instead`);
      const value = name ? variable(name, path) : this.read(file!, path);
      this.secrets.add(value, whole);
      references.push(whole);
      return value;
    });
    if (references.length === 0) return filled;
    this.used.set(formatPath(path), references);
    if (type === 'boolean' && /^(true|false)$/.test(filled.trim())) return filled.trim() === 'true';
    const number = type === 'number' || type === 'integer' ? parseNumber(filled.trim()) : NaN;
    return Number.isNaN(number) ? filled : number;
  }

  private read(name: string, path: OptionPath): string {
    const file = resolve(this.folder, name);
    this.files.set(file, stampOfSync(file));
    try {
      const stats = statSync(file);
      if (!stats.isFile() || stats.size > MOST_FILE_BYTES) throw new Error('it must be an ordinary file of up to 1 MB');
      return decodeText(readFileSync(file)).replace(/[\r\n]+$/, '');
    } catch (error) {
      throw optionError(path, `refers to a file that cannot be read: ${systemReason(error)}`);
    }
  }
}

function variable(name: string, path: OptionPath): string {
  if (Object.hasOwn(process.env, name)) return process.env[name]!;
  const remedy = `Set it, or write $\${${name}} to mean the text itself`;
  throw optionError(path, `needs the environment variable ${name}, which is not set. ${remedy}`);
}
