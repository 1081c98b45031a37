import { randomUUID } from 'node:crypto';
import { access, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PrescaleError } from '@prescale/core';
import { systemReason } from '../input-errors.js';
import { isSameFile } from '../same-file.js';

/**
 * Checks the path before the long work, and touches nothing. The function returned replaces the file in one step,
 * so that a controller that starts meanwhile never reads half a model.
 */
export async function prepareOutput(file: string, traceFile: string): Promise<(text: string) => Promise<void>> {
  const refuse = (why: string): PrescaleError => new PrescaleError('invalid-options', `--out ${why}`);
  const cannotWrite = (error: unknown): string => `${file} cannot be written: ${systemReason(error)}`;
  if (await isSameFile(file, traceFile)) throw refuse(`must name a file other than the trace, not ${file}`);
  const existing = await stat(file).catch(() => undefined);
  if (/(^|[\\/])$/.test(file) || (existing && !existing.isFile())) {
    throw refuse(`must name an ordinary file, not ${JSON.stringify(file)}`);
  }
  const target = existing ? await realpath(file) : file;
  await access(`${dirname(target)}/`, constants.W_OK).catch((error: unknown) => {
    throw refuse(cannotWrite(error));
  });

  return async (text) => {
    const draft = join(dirname(target), `.prescale-${randomUUID()}`);
    try {
      await writeFile(draft, text, { flag: 'wx', flush: true, mode: existing?.mode });
      await rename(draft, target);
    } catch (error) {
      await rm(draft, { force: true });
      throw new PrescaleError('unavailable', `--out ${cannotWrite(error)}`);
    }
  };
}
