import { join, parse } from 'node:path';
import { fileStore } from '@prescale/backends/file';
import { checkOptions, type Notice, type StateStore, systemClock } from '@prescale/core';
import { isOrdinaryFile } from '../files.js';
import type { Configuration } from './read-config.js';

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

/** The chosen store, or else one beside the file if that can be written. Nobody asked for that, so its lack only warns. */
export async function storeOf(
  file: string,
  chosen: StateStore | undefined,
): Promise<{ store?: StateStore; warning?: Notice }> {
  if (chosen) return { store: chosen };
  const store = fileStore({ folder: defaultFolder(file) });
  const context = { now: systemClock.now(), signal: new AbortController().signal, emit: () => {} };
  const [obstacle] = (await isOrdinaryFile(file))
    ? await store.check!(context)
    : [{ message: `${file} has no folder` }];
  if (!obstacle) return { store };
  const message = `Nothing is saved, as ${obstacle.message}. The flag --state or the key store says where to save`;
  return { warning: { level: 'warning', code: 'state-not-saved', message } };
}
