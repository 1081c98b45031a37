import { crc32 } from 'node:zlib';

// Says what has changed since some bytes of which only a signature is kept, as rsync does (Tridgell and Mackerras, 1996).
// A delta is a row of steps. Each is three 32-bit numbers, little-endian: how many new bytes follow them, and the offset
// and length of the old bytes that come after those.
const STEP_BYTES = 12;
/** Half a block is written needlessly at each edge of a change, and a signature takes 8 bytes a block. */
const BLOCK = 256;
const FACTOR = 0x01000193;
/** What the byte that leaves a block has been multiplied by. */
const LEAVING = Array.from({ length: BLOCK }).reduce<number>((power) => Math.imul(power, FACTOR), 1);

/** For each block: a sum that can be rolled along byte by byte, and a second sum. Only both together make a match. */
export interface Signature {
  readonly sums: Int32Array;
  readonly digests: Uint32Array;
}

export function signatureOf(bytes: Uint8Array): Signature {
  const length = Math.floor(bytes.length / BLOCK);
  return {
    sums: Int32Array.from({ length }, (_, block) => sumAt(bytes, block * BLOCK)),
    digests: Uint32Array.from({ length }, (_, block) => digestAt(bytes, block * BLOCK)),
  };
}

export function deltaOf({ sums, digests }: Signature, bytes: Uint8Array): Buffer {
  const blocks = new Map<number, number>();
  sums.forEach((sum, block) => blocks.has(sum) || blocks.set(sum, block));
  const isAt = (block: number, at: number): boolean =>
    at + BLOCK <= bytes.length && digests[block] === digestAt(bytes, at) && sums[block] === sumAt(bytes, at);

  const steps: Uint8Array[] = [];
  let done = 0;
  for (let at = 0, sum = sumAt(bytes, 0); at + BLOCK <= bytes.length;) {
    const block = blocks.get(sum);
    if (block === undefined || !isAt(block, at)) {
      sum = (Math.imul(sum, FACTOR) - Math.imul(bytes[at]!, LEAVING) + (bytes[at + BLOCK] ?? 0)) | 0;
      at++;
      continue;
    }
    let count = 1;
    while (isAt(block + count, at + count * BLOCK)) count++;
    steps.push(...stepOf(bytes.subarray(done, at), block * BLOCK, count * BLOCK));
    done = at += count * BLOCK;
    sum = sumAt(bytes, at);
  }
  return Buffer.concat([...steps, ...stepOf(bytes.subarray(done), 0, 0)]);
}

/** Throws if the delta reaches past its own end, or that of `old`. */
export function applyDelta(old: Uint8Array, delta: Buffer): Uint8Array {
  const pieces: Uint8Array[] = [];
  for (let at = 0; at < delta.length;) {
    const [added, from, length] = [delta.readUInt32LE(at), delta.readUInt32LE(at + 4), delta.readUInt32LE(at + 8)];
    at += STEP_BYTES + added;
    if (at > delta.length || from + length > old.length) throw new RangeError('The delta is not for these bytes');
    pieces.push(delta.subarray(at - added, at), old.subarray(from, from + length));
  }
  return new Uint8Array(Buffer.concat(pieces));
}

function stepOf(added: Uint8Array, from: number, length: number): Uint8Array[] {
  const numbers = Buffer.alloc(STEP_BYTES);
  [added.length, from, length].forEach((number, i) => numbers.writeUInt32LE(number, 4 * i));
  return [numbers, added];
}

function sumAt(bytes: Uint8Array, at: number): number {
  let sum = 0;
  for (let i = at; i < at + BLOCK; i++) sum = (Math.imul(sum, FACTOR) + (bytes[i] ?? 0)) | 0;
  return sum;
}

const digestAt = (bytes: Uint8Array, at: number): number => crc32(bytes.subarray(at, at + BLOCK));
