import type { Storable } from '../contracts/store.js';
import { PrescaleError } from '../errors.js';
import { crc32 } from './crc32.js';

/** All that a loop remembers. */
export interface Snapshot {
  state: Readonly<Record<string, unknown>>;
  memory: Readonly<Record<string, Storable>>;
}

// The layout, little-endian: "PSNP", the version, the CRC-32 of all that follows it, the length of the JSON, the
// JSON in UTF-8, and then the bytes of the float arrays to which the JSON points.
const MAGIC = 0x504e5350;
const VERSION = 1;
const CHECKED_FROM = 12;
const HEADER_BYTES = 16;

/** Stands in the JSON for what JSON cannot hold. */
type Token = { $: 'number'; text: string } | { $: 'f32' | 'f64'; from: number; to: number } | { $: 'entries'; of: [] };

export function encodeSnapshot(snapshot: Snapshot): Uint8Array {
  const arrays: Uint8Array[] = [];
  let arrayBytes = 0;
  const toToken = (key: string, value: unknown): unknown => {
    if (typeof value === 'number') return Number.isFinite(value) ? value : { $: 'number', text: `${value}` };
    if (value instanceof Float32Array || value instanceof Float64Array) {
      arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
      const from = arrayBytes;
      return { $: value instanceof Float32Array ? 'f32' : 'f64', from, to: (arrayBytes += value.byteLength) };
    }
    if (value instanceof Map || value instanceof Set || typeof value === 'function') {
      throw new PrescaleError('invalid-input', `the state under "${key}" is not plain data, so it cannot be saved`);
    }
    const looksLikeToken = typeof value === 'object' && value !== null && '$' in value;
    return looksLikeToken ? { $: 'entries', of: Object.entries(value) } : value;
  };
  const json = new TextEncoder().encode(JSON.stringify(snapshot, toToken));

  const bytes = new Uint8Array(HEADER_BYTES + json.length + arrayBytes);
  let offset = HEADER_BYTES;
  for (const part of [json, ...arrays]) {
    bytes.set(part, offset);
    offset += part.length;
  }
  const header = new DataView(bytes.buffer);
  header.setUint32(0, MAGIC, true);
  header.setUint32(4, VERSION, true);
  header.setUint32(12, json.length, true);
  header.setUint32(8, crc32(bytes.subarray(CHECKED_FROM)), true);
  return bytes;
}

/** Throws `unreadable-data` unless the bytes are a whole snapshot of a known version. */
export function decodeSnapshot(bytes: Uint8Array): Snapshot {
  const unreadable = (why: string): PrescaleError => new PrescaleError('unreadable-data', why);
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < HEADER_BYTES || header.getUint32(0, true) !== MAGIC) throw unreadable('it is not a snapshot');
  const version = header.getUint32(4, true);
  if (version !== VERSION) throw unreadable(`its format is version ${version}, and this prescale reads ${VERSION}`);
  if (header.getUint32(8, true) !== crc32(bytes.subarray(CHECKED_FROM))) throw unreadable('its checksum is wrong');

  const arraysFrom = HEADER_BYTES + header.getUint32(12, true);
  const fromToken = (_key: string, value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || !('$' in value)) return value;
    const token = value as Token;
    if (token.$ === 'number') return Number(token.text);
    if (token.$ === 'entries') return Object.fromEntries(token.of);
    const { buffer } = new Uint8Array(bytes.subarray(arraysFrom + token.from, arraysFrom + token.to));
    return token.$ === 'f32' ? new Float32Array(buffer) : new Float64Array(buffer);
  };
  return JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, arraysFrom)), fromToken) as Snapshot;
}
