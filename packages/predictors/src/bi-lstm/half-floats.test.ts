import { expect, it } from 'vitest';
import { packHalves, unpackHalves } from './half-floats.js';

const bitsOf = (value) => Buffer.from(packHalves(Float32Array.of(value)), 'base64').readUInt16LE();

it.each([
  [0, 0x0000],
  [1, 0x3c00],
  [-2, 0xc000],
  [1 / 3, 0x3555],
  [2 ** -24, 0x0001],
  [2 ** -14, 0x0400],
  [1.9999, 0x4000],
  [65504, 0x7bff],
  [1e9, 0x7bff],
  [1e-9, 0x0000],
])('packs %d as the nearest finite half float', (value, bits) => {
  expect(bitsOf(value)).toBe(bits);
});

it('gives back every finite half float as it was', () => {
  const finite = Array.from({ length: 0x10000 }, (_, bits) => bits).filter(
    (bits) => (bits & 0x7c00) !== 0x7c00 && bits !== 0x8000,
  );
  const packed = Buffer.from(Uint16Array.from(finite).buffer).toString('base64');
  expect(packHalves(unpackHalves(packed))).toBe(packed);
});
