import { type BigIntStats, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';

/** Links are followed, so that the swap of one, as in a ConfigMap's folder, is a change too. */
const toStamp = ({ dev, ino, size, mtimeNs, ctimeNs }: BigIntStats): string =>
  [dev, ino, size, mtimeNs, ctimeNs].join();
const ABSENT = 'absent';

/** Text that changes when a file is written, replaced or removed. */
export function stampOf(file: string): Promise<string> {
  return stat(file, { bigint: true }).then(toStamp, () => ABSENT);
}

export function stampOfSync(file: string): string {
  try {
    return toStamp(statSync(file, { bigint: true }));
  } catch {
    return ABSENT;
  }
}
