import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';

/** By identity, since links give one file many names. */
export async function isSameFile(...files: [string, string]): Promise<boolean> {
  const [a, b] = await Promise.all(files.map((file) => stat(file, { bigint: true }).catch(() => undefined)));
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

/** Not a pipe or standard input, which can be read only once and has no folder. */
export async function isOrdinaryFile(file: string): Promise<boolean> {
  if (/^\/(dev\/(stdin$|fd\/)|proc\/)/.test(resolve(file))) return false;
  return (await stat(file).catch(() => undefined))?.isFile() === true;
}
