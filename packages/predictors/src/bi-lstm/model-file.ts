import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { PrescaleError } from '@prescale/core';
import { packHalves, unpackHalves } from './half-floats.js';
import { type BiLstmWeights, layoutFor, MOST_SIDES } from './shape.js';

const FORMAT = 'prescale-bi-lstm';
/** Fixes the network's shape and the meaning of its inputs, as well as the layout of the file. */
const VERSION = 1;
/** Ten times the largest model. */
const MOST_BYTES = 3_000_000;

/**
 * The text of a model file: JSON with the format, its version, the side signals, the weights and a checksum.
 *
 * It is about 130 kB, and 15 kB more for each side signal.
 *
 * - `format` is `prescale-bi-lstm`.
 * - `version` is 1. It fixes the network's shape and the meaning of its inputs.
 * - `sides` names the side signals, in the order of the network's inputs.
 * - `weights` is Base64 of little-endian half floats, in the order given in `bi-lstm/shape.ts`.
 * - `checksum` is `sha256:` and the hash of the JSON text of `[version, sides, weights]`.
 */
export function encodeModelFile({ sides, values }: BiLstmWeights): string {
  const weights = packHalves(values);
  const file = { format: FORMAT, version: VERSION, sides, checksum: checksumOf(sides, weights), weights };
  return `${JSON.stringify(file, undefined, 2)}\n`;
}

/** Reads the text or the UTF-8 of a model file. Throws `unreadable-data`, with the file's `name`, unless it is whole. */
export function decodeModelFile(contents: Uint8Array | string, name = 'The model'): BiLstmWeights {
  const refuse = (why: string): PrescaleError => new PrescaleError('unreadable-data', `${name} ${why}`);
  const text = new TextDecoder().decode(Buffer.from(contents));
  let file: Record<string, unknown> | null;
  try {
    file = JSON.parse(text) as typeof file;
  } catch {
    throw refuse(
      text.includes(FORMAT) ? 'is damaged: it is cut short, or is not valid JSON' : 'is not a model file in UTF-8',
    );
  }
  if (file?.format !== FORMAT) throw refuse('is not a model file');
  const { version, sides, weights, checksum } = file;
  if (Number.isInteger(version) && version !== VERSION) {
    throw refuse(`has format version ${version as number}, and this prescale reads version ${VERSION}`);
  }
  const areNames =
    Array.isArray(sides) && sides.length <= MOST_SIDES && sides.every((side) => typeof side === 'string');
  if (version !== VERSION || !areNames || typeof weights !== 'string')
    throw refuse('is damaged: a field is missing or wrong');
  if (checksum !== checksumOf(sides, weights)) throw refuse('is damaged: its checksum does not match');
  const values = unpackHalves(weights);
  if (values.length !== layoutFor(sides.length).length || !values.every(Number.isFinite)) {
    throw refuse('is damaged: its weights do not fit the network');
  }
  return { sides, values };
}

/**
 * Reads a model file, which is UTF-8 unless `decode` turns its bytes into text. Throws `invalid-input` if it cannot be
 * read, and `unreadable-data` if it is damaged.
 */
export function readModelFile(path: string, decode?: (bytes: Uint8Array) => string): BiLstmWeights {
  let bytes: Uint8Array | undefined;
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= MOST_BYTES) bytes = readFileSync(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new PrescaleError(
      'invalid-input',
      `${path} cannot be read: ${code === 'ENOENT' ? 'there is no such file' : code}`,
    );
  }
  if (!bytes) throw new PrescaleError('unreadable-data', `${path} is not a model file, which is a file of under 3 MB`);
  return decodeModelFile(decode?.(bytes) ?? bytes, path);
}

function checksumOf(sides: readonly string[], weights: string): string {
  return `sha256:${createHash('sha256')
    .update(JSON.stringify([VERSION, sides, weights]))
    .digest('hex')}`;
}
