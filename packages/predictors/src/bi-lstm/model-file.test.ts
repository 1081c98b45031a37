import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { decodeModelFile, encodeModelFile, readModelFile } from './model-file.js';
import { layoutFor } from './shape.js';

/** Weights that half floats hold exactly. */
const MODEL = {
  sides: ['cpu'],
  values: Float32Array.from({ length: layoutFor(1).length }, (_, i) => (((i * 7919) % 1021) - 510) / 1024),
};
const TEXT = encodeModelFile(MODEL);
const edited = (fields) => JSON.stringify({ ...JSON.parse(TEXT), ...fields });

describe('a model file', () => {
  // Stored files must keep opening. If this fails, the change needs a new version, and a reader for the old one.
  it('of version 1 never changes', () => {
    expect(createHash('sha256').update(TEXT).digest('hex')).toBe(
      '82bf87e697f3a8c16431586286103cf8522f5f5626a9c23022d2fcb67c309698',
    );
  });

  it.each([
    ['as written', TEXT],
    ['from Windows', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['on one line', edited({})],
  ])('opens %s', (_, contents) => {
    expect(decodeModelFile(contents)).toEqual(MODEL);
  });

  it.each([
    ['', 'is not a model file'],
    [Buffer.from(`\uFEFF${TEXT}`, 'utf16le'), 'is not a model file in UTF-8'],
    ['null', 'is not a model file'],
    [TEXT.slice(0, 5000), 'is damaged: it is cut short'],
    [edited({ version: 2 }), 'has format version 2, and this prescale reads version 1'],
    [edited({ sides: 'cpu' }), 'is damaged: a field is missing or wrong'],
    [edited({ sides: ['memory'] }), 'is damaged: its checksum does not match'],
    [`${TEXT.slice(0, 5000)}-${TEXT.slice(5001)}`, 'is damaged: its checksum does not match'],
    [encodeModelFile({ ...MODEL, sides: [] }), 'is damaged: its weights do not fit'],
  ])('is refused by name when it is not whole (%#)', (contents, why) => {
    expect(() => decodeModelFile(contents, 'llama.json')).toThrow(
      expect.objectContaining({ code: 'unreadable-data', message: expect.stringContaining(`llama.json ${why}`) }),
    );
  });

  it('is read from a path, which is named if it holds none', () => {
    const folder = mkdtempSync(join(tmpdir(), 'prescale-model-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'model.json');
    expect(() => readModelFile(file)).toThrow(`${file} cannot be read: there is no such file`);
    expect(() => readModelFile(folder)).toThrow(`${folder} is not a model file`);
    writeFileSync(file, TEXT);
    expect(readModelFile(file)).toEqual(MODEL);
  });
});
