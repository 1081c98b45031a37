import { createHash } from 'node:crypto';

/** Lower case only, as some disks ignore case. */
const PLAIN = /^[a-z\d][a-z\d._-]{0,99}$/;
/** Windows takes these for devices, whatever follows the dot. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;

/** The name of a key's file. No two keys share one on any disk, and none leads out of the folder. */
export function fileNameOf(key: string): string {
  if (PLAIN.test(key) && !DEVICE.test(key)) return `${key}.snapshot`;
  const hint = (key.toLowerCase().match(/[a-z\d]+/g) ?? ['key']).join('-').slice(0, 60);
  // UTF-8 would make every unpaired surrogate the same.
  const hash = createHash('sha256').update(key, 'utf16le').digest('hex').slice(0, 32);
  return `${hint}+${hash}.snapshot`;
}
