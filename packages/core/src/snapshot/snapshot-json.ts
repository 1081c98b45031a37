import { PrescaleError } from '../errors.js';

/** Where an array's bytes lie, among those that follow the JSON. */
export interface Extent {
  from: number;
  to: number;
}

/** Stands in the JSON for what JSON cannot hold. */
type Token =
  | { $: 'undefined' }
  | { $: 'number'; text: string }
  | ({ $: 'f32' | 'f64' } & Extent)
  | { $: 'entries'; of: [string, unknown][] };

/** What JSON can hold of `value`. Refuses anything that would come back as something else, such as a `Date`. */
export function toJson(value: unknown, key: string, append: (array: ArrayBufferView) => Extent): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (value === undefined) return { $: 'undefined' };
  if (Object.is(value, -0)) return { $: 'number', text: '-0' };
  if (typeof value === 'number') return Number.isFinite(value) ? value : { $: 'number', text: `${value}` };
  if (value instanceof Float32Array) return { $: 'f32', ...append(value) };
  if (value instanceof Float64Array) return { $: 'f64', ...append(value) };
  if (Array.isArray(value)) return Array.from(value, (item) => toJson(item, key, append));
  if (!isPlainObject(value)) {
    throw new PrescaleError('invalid-input', `the state under "${key}" is not plain data, so it cannot be saved`);
  }
  const entries = Object.entries(value).map(([name, item]) => [name, toJson(item, name, append)] as const);
  return '$' in value ? { $: 'entries', of: entries } : Object.fromEntries(entries);
}

/** The reverse of `toJson`, given the bytes that were appended. */
export function fromJson(json: unknown, arrays: Uint8Array): unknown {
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map((item) => fromJson(item, arrays));
  const token = ('$' in json ? json : { $: 'entries', of: Object.entries(json) }) as Token;
  if (token.$ === 'undefined') return undefined;
  if (token.$ === 'number') return Number(token.text);
  if (token.$ === 'entries') return Object.fromEntries(token.of.map(([key, item]) => [key, fromJson(item, arrays)]));
  const { buffer } = new Uint8Array(arrays.subarray(token.from, token.to));
  return token.$ === 'f32' ? new Float32Array(buffer) : new Float64Array(buffer);
}

/** Not by comparing with `Object.prototype`, since a test runner's sandbox has one of its own. */
function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object') return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
