import { access, constants, stat } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import { fileStore } from '@prescale/backends/file';
import { checkOptions, type Notice, type StateStore } from '@prescale/core';
import type { Configuration } from '../config/read-config.js';
import { systemReason } from '../input-errors.js';

/** Each configuration has its own, as two in one folder may use the same names. */
export function defaultFolder(file: string): string {
  const { dir, name } = parse(file);
  return join(dir, `${name}.state`);
}

/** The store that the user chose: the folder of `--state`, or else the file's `store`. */
export function chosenStore(folder: string | undefined, { store }: Configuration): StateStore | undefined {
  checkOptions({ type: 'object', properties: { '--state': { type: 'string', minLength: 1 } } }, { '--state': folder });
  return folder === undefined ? store : fileStore({ folder });
}

/** The store beside the configuration, if it can be written. Nobody asked for it, so its lack is only a warning. */
export async function defaultStore(file: string): Promise<{ store?: StateStore; warning?: Notice }> {
  const folder = defaultFolder(file);
  const obstacle = (await isOrdinaryFile(file)) ? await whyUnwritable(folder) : `${file} is not an ordinary file`;
  if (obstacle === undefined) return { store: fileStore({ folder }) };
  const remedy = 'Name a folder that can be written with --state, or set store in the configuration';
  const message = `Nothing is saved, as ${obstacle}. ${remedy}`;
  return { warning: { level: 'warning', code: 'state-not-saved', message } };
}

/** Not a pipe or standard input, which can be read only once and has no folder. */
export async function isOrdinaryFile(file: string): Promise<boolean> {
  if (/^\/(dev\/(stdin$|fd\/)|proc\/)/.test(resolve(file))) return false;
  return (await stat(file).catch(() => undefined))?.isFile() === true;
}

async function whyUnwritable(folder: string): Promise<string | undefined> {
  const existing = await stat(folder).catch(() => undefined);
  if (existing && !existing.isDirectory()) return `${folder} is not a folder`;
  return access(existing ? folder : dirname(folder), constants.W_OK | constants.X_OK).then(
    () => undefined,
    (error: unknown) => `${folder} cannot be written: ${systemReason(error)}`,
  );
}
