import { crc32 } from 'node:zlib';
import type { Storable } from '../contracts/store.js';
import { PrescaleError } from '../errors.js';
import { type Extent, fromJson, toJson } from './snapshot-json.js';

/** All that a loop remembers. */
export interface Snapshot {
  state: Readonly<Record<string, unknown>>;
  memory: Readonly<Record<string, Storable>>;
}

// The layout, little-endian: "PSNP", the version, the CRC-32 of all that follows it, the length of the JSON, the
// JSON in UTF-8, and then the bytes of the float arrays to which the JSON points.
const MAGIC = 0x504e5350;
export const SNAPSHOT_VERSION = 1;
const CHECKED_FROM = 12;
const HEADER_BYTES = 16;

export function encodeSnapshot(snapshot: Snapshot): Uint8Array {
  const arrays: Uint8Array[] = [];
  let arrayBytes = 0;
  const append = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Extent => {
    arrays.push(new Uint8Array(buffer, byteOffset, byteLength));
    return { from: arrayBytes, to: (arrayBytes += byteLength) };
  };
  const json = new TextEncoder().encode(JSON.stringify(toJson(snapshot, '', append)));

  const bytes = new Uint8Array(HEADER_BYTES + json.length + arrayBytes);
  let offset = HEADER_BYTES;
  for (const part of [json, ...arrays]) {
    bytes.set(part, offset);
    offset += part.length;
  }
  const header = new DataView(bytes.buffer);
  header.setUint32(0, MAGIC, true);
  header.setUint32(4, SNAPSHOT_VERSION, true);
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
  if (version !== SNAPSHOT_VERSION)
    throw unreadable(`its format is version ${version}, and this prescale reads ${SNAPSHOT_VERSION}`);
  if (checksumOf(bytes) !== crc32(bytes.subarray(CHECKED_FROM))) throw unreadable('its checksum is wrong');

  const arraysFrom = HEADER_BYTES + header.getUint32(12, true);
  const json: unknown = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, arraysFrom)));
  return fromJson(json, bytes.subarray(arraysFrom)) as Snapshot;
}

/** Tells one whole snapshot from another, without keeping either. */
export function checksumOf(bytes: Uint8Array): number {
  return new DataView(bytes.buffer, bytes.byteOffset).getUint32(8, true);
}

/** Only the mark and the version are read, as a later format may change all the rest. */
export function isFromNewerVersion(bytes: Uint8Array): boolean {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return bytes.length >= 8 && header.getUint32(0, true) === MAGIC && header.getUint32(4, true) > SNAPSHOT_VERSION;
}
