import { randomUUID } from 'node:crypto';
import { access, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { PrescaleError } from '@prescale/core';
import { isOrdinaryFile, isSameFile } from './files.js';
import { flagError, systemReason } from './input-errors.js';

/** What no output may replace, each after what it is. */
export type Kept = readonly (readonly [what: string, path: string | undefined])[];

/** A trace's file. Standard input may be one too. */
export const keptTrace = (name: string): Kept => [['trace', name === '-' ? '/dev/stdin' : name]];

export type Write = (content: string | Iterable<string>) => Promise<void>;

/**
 * Checks the path before the long work, so that a bad one fails at once, and touches nothing. The function returned
 * replaces the file in one step, so that no failure costs the user an earlier one, and no reader sees half of it.
 */
export async function prepareOutput(flag: string, file: string, others: Kept): Promise<Write> {
  if (file === '') throw flagError(`${flag} must name a file`);
  for (const [what, path] of others) {
    if (path === undefined || (resolve(path) !== resolve(file) && !(await isSameFile(file, path)))) continue;
    throw flagError(`${flag} must name a file other than the ${what}, not ${file}`);
  }
  const cannotWrite = (error: unknown): string => `${flag} ${file} cannot be written: ${systemReason(error)}`;
  const refuse = (error: unknown): never => {
    throw flagError(cannotWrite(error));
  };
  const existing = await stat(file).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' ? undefined : refuse(error),
  );
  if (existing?.isDirectory() || /[\\/]$/.test(file)) refuse({ code: 'EISDIR' });
  await access(existing ? file : `${dirname(file)}/`, constants.W_OK).catch(refuse);

  return async (content) => {
    try {
      const target = existing ? await replaceable(file) : file;
      await (target === undefined ? writeFile(file, content) : replace(target, content, existing?.mode));
    } catch (error) {
      throw new PrescaleError('unavailable', cannotWrite(error));
    }
  };
}

/** The file behind any link, unless it can only be written in place: a pipe, a device, or one in a closed folder. */
async function replaceable(file: string): Promise<string | undefined> {
  if (file.startsWith('/dev/std') || !(await isOrdinaryFile(file))) return undefined;
  const target = await realpath(file);
  return access(dirname(target), constants.W_OK).then(
    () => target,
    () => undefined,
  );
}

async function replace(file: string, content: string | Iterable<string>, mode: number | undefined): Promise<void> {
  const draft = join(dirname(file), `.prescale-${randomUUID()}`);
  try {
    await writeFile(draft, content, { flag: 'wx', flush: true, mode });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
