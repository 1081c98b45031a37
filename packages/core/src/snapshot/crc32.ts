/** Eight tables in a row. Table `n` holds what a byte adds to the sum once `n` more bytes have followed it. */
let tables: Int32Array | undefined;

function makeTables(): Int32Array {
  return Int32Array.from({ length: 8 * 256 }, (_, index) => {
    let entry = index & 0xff;
    const bits = 8 * (1 + (index >> 8));
    for (let bit = 0; bit < bits; bit++) entry = entry & 1 ? 0xedb88320 ^ (entry >>> 1) : entry >>> 1;
    return entry;
  });
}

/**
 * The CRC-32 of zip and PNG, eight bytes at a time (Kounavis and Berry, 2005). Node's own is newer than some of the
 * runtimes that core may be embedded in.
 */
export function crc32(bytes: Uint8Array): number {
  const entries = (tables ??= makeTables());
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let crc = -1;
  let i = 0;
  for (; i + 8 <= bytes.length; i += 8) {
    crc = sumOf(entries, crc ^ words.getInt32(i, true), 4) ^ sumOf(entries, words.getInt32(i + 4, true), 0);
  }
  for (; i < bytes.length; i++) crc = entries[(crc ^ bytes[i]!) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** What the four bytes of `word` add, with `following` bytes after them. */
function sumOf(entries: Int32Array, word: number, following: number): number {
  const at = following << 8;
  return (
    entries[at + 0x300 + (word & 0xff)]! ^
    entries[at + 0x200 + ((word >>> 8) & 0xff)]! ^
    entries[at + 0x100 + ((word >>> 16) & 0xff)]! ^
    entries[at + (word >>> 24)]!
  );
}
