import { escape } from 'node:querystring';
import { PrescaleError, type Schema, toPrescaleError } from '@prescale/core';
import { mapValues } from './map-values.js';

/** Shorter text, such as a namespace or a count, turns up in messages by chance. */
const SHORTEST_SECRET = 6;
/** A message may have cut a long value short of its @. */
const PASSWORD_IN_URL = /(?<=:\/\/)[^\s/@:]*:[^\s/]*(?=[@…])/g;
/** The keys whose text is written by plugins and servers. The rest are names and codes, which programs rely on. */
const PROSE = ['message', 'why', 'missing', 'error', 'data'];

/** What a configuration has taken from the environment and from files, or marks as secret, to keep it from being shown. */
export class Secrets {
  /** Each way that a value may be written, with the reference to show for it. The longest are first. */
  private forms = new Map<string, string>();

  add(value: string, reference: string): void {
    const bare = value.trim();
    if (bare.length < SHORTEST_SECRET || this.forms.has(bare)) return;
    const inUrl = URL.canParse(`http://host/${bare}`) ? new URL(`http://host/${bare}`).pathname.slice(1) : '';
    const written = [bare, JSON.stringify(bare).slice(1, -1), escape(bare), inUrl.length < bare.length ? bare : inUrl];
    const added = written.map((form) => [form, reference] as const);
    this.forms = new Map([...this.forms, ...added].sort(([a], [b]) => b.length - a.length));
  }

  /** Adds each value in these options that their schema marks as `writeOnly`. */
  addMarked(value: unknown, schema: Schema = {}, inSecret = false): void {
    const isSecret = inSecret || schema.writeOnly === true;
    if (isSecret && (typeof value === 'string' || typeof value === 'number')) this.add(`${value}`, '***');
    if (typeof value !== 'object' || value === null) return;
    for (const [key, inner] of Object.entries(value)) {
      const own = schema.items ?? schema.properties?.[key] ?? (schema.additionalProperties || undefined);
      this.addMarked(inner, own, isSecret);
    }
  }

  /** The text, with `${NAME}` in place of each value, and no password in any URL. */
  conceal(text: string): string {
    let safe = text;
    for (const [form, reference] of this.forms) safe = safe.replaceAll(form, () => reference);
    return safe.replace(PASSWORD_IN_URL, '***');
  }

  /** What was thrown, as an error whose message is concealed. */
  concealError(thrown: unknown): PrescaleError {
    const { code, message, path } = toPrescaleError(thrown);
    return new PrescaleError(code, this.conceal(message), { path });
  }

  /** A copy of plain data, such as an event or a status, with its prose concealed. */
  concealIn<Data>(data: Data, isProse = false): Data {
    if (typeof data === 'string') return (isProse ? this.conceal(data) : data) as Data;
    if (typeof data !== 'object' || data === null) return data;
    if (Array.isArray(data)) return data.map((item: unknown) => this.concealIn(item, isProse)) as Data;
    const entries = data as Record<string, unknown>;
    return mapValues(entries, (value, key) => this.concealIn(value, isProse || PROSE.includes(key))) as Data;
  }
}
