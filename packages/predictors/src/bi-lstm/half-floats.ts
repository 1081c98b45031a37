// IEEE 754 half precision: a sign, five bits of exponent and ten of fraction. It halves the size of a model, and
// three digits are more than training can tell apart.
const LARGEST = 65504;

function toHalf(value: number): number {
  const size = Math.min(Math.abs(value), LARGEST);
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  return (value < 0 ? 0x8000 : 0) | (((exponent + 14) << 10) + Math.round(size / 2 ** (exponent - 10)));
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 0x1f, bits & 0x3ff];
  if (exponent === 0x1f) return NaN;
  const size = exponent === 0 ? fraction * 2 ** -24 : ((0x400 + fraction) * (1 << exponent)) / 2 ** 25;
  return bits & 0x8000 ? -size : size;
}

/** Base64 of the values as little-endian half floats. */
export function packHalves(values: Float32Array): string {
  const bytes = Buffer.alloc(2 * values.length);
  values.forEach((value, i) => bytes.writeUInt16LE(toHalf(value), 2 * i));
  return bytes.toString('base64');
}

export function unpackHalves(base64: string): Float32Array {
  const bytes = Buffer.from(base64, 'base64');
  const values = new Float32Array(bytes.length >> 1);
  for (let i = 0; i < values.length; i++) values[i] = fromHalf(bytes[2 * i]! | (bytes[2 * i + 1]! << 8));
  return values;
}
