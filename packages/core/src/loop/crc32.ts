let table: Int32Array | undefined;

function makeTable(): Int32Array {
  return Int32Array.from({ length: 256 }, (_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = entry & 1 ? 0xedb88320 ^ (entry >>> 1) : entry >>> 1;
    return entry;
  });
}

/** The CRC-32 of zip and PNG. Node's own is newer than some of the runtimes that core may be embedded in. */
export function crc32(bytes: Uint8Array): number {
  const entries = (table ??= makeTable());
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = entries[(crc ^ bytes[i]!) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}
