const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** A decimal number, or NaN. `Number` alone would also take `0x10`, and read an empty text as 0. */
export function parseNumber(text: string): number {
  return NUMBER.test(text) ? Number(text) : NaN;
}
