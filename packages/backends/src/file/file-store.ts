import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { checkOptions, type Context, type ErrorCode, isPrescaleError, PrescaleError } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';
import type { Schema, StateStore } from '@prescale/core';
import { removeStaleDrafts, replaceFile, STALE_AFTER_MS } from './drafts.js';
import { fileNameOf } from './file-name.js';
import { unlessAbsent, watchFolder } from './folder-watch.js';

/** The options of `fileStore`. */
export interface FileStoreOptions {
  /** Where the snapshots go, a file for each. The first save makes it. */
  folder: string;
}

const schema: Schema = {
  type: 'object',
  description: 'Keeps snapshots as files',
  required: ['folder'],
  additionalProperties: false,
  properties: { folder: { type: 'string', minLength: 1, description: 'Where the snapshots go, a file for each' } },
};

/**
 * Keeps snapshots as files that only their owner can read. A save is whole or not at all, and on the disk when it
 * resolves.
 *
 * `llama` is kept in `llama.snapshot`. A name with capitals, or anything but ASCII letters, digits, `.`, `_` and `-`,
 * gets a hash as well, so that no two share a file on any disk. The first save makes the folder. A save writes a draft,
 * syncs it, renames it and syncs the folder, and removes the drafts that a kill has left.
 *
 * A folder that has gone, or a link that leads nowhere, is `unavailable`, and not empty. If a volume is mounted over
 * the folder after a load, the snapshot on it is copied to `NAME.unread-ID` before it is replaced.
 *
 * @example
 * createController({ workloads, store: fileStore({ folder: '/var/lib/prescale' }) });
 */
export function fileStore(options: FileStoreOptions): StateStore {
  checkOptions(schema, options);
  const folder = resolve(options.folder);
  let sweptAt = -Infinity;
  /** Saves take turns: they land in order, and a slow disk leaves Node's few threads free for DNS look-ups. */
  let lastSave: Promise<unknown> = Promise.resolve();

  const watch = watchFolder(folder);
  /** Which folder each key was last loaded from or saved to. */
  const seenIn = new Map<string, string | undefined>();

  // Opening a pipe that has taken the file's place would otherwise never return.
  const read = (file: string, { signal }: Context) =>
    unlessAbsent(readFile(file, { flag: constants.O_RDONLY | constants.O_NONBLOCK, signal }));

  /** A volume that is mounted late brings a snapshot which the loop has never seen. */
  async function keepUnread(key: string, context: Context): Promise<void> {
    const present = await watch.identify();
    const isUnseen = seenIn.has(key) && seenIn.get(key) !== present;
    const unread = isUnseen && (await read(join(folder, fileNameOf(key)), context));
    if (unread) {
      const aside = `${key}.unread-${randomUUID().slice(0, 8)}`;
      await replaceFile(join(folder, fileNameOf(aside)), unread, context);
      const message = `${folder} has changed since "${key}" was loaded. The snapshot in it is kept as "${aside}"`;
      context.emit({ level: 'warning', code: 'snapshot-set-aside', message, data: { key: aside } });
    }
    seenIn.set(key, present);
  }

  async function write(key: string, bytes: Uint8Array, context: Context): Promise<void> {
    const file = join(folder, fileNameOf(key));
    try {
      context.signal.throwIfAborted();
      await mkdir(folder, { recursive: true, mode: 0o700 });
      if (Math.abs(context.now - sweptAt) >= STALE_AFTER_MS) {
        sweptAt = context.now;
        await removeStaleDrafts(folder, context.now);
      }
      await keepUnread(key, context);
      await replaceFile(file, bytes, context);
    } catch (error) {
      throw fileFailure(`${file} cannot be written`, error, context);
    }
  }

  return {
    async load(key, context) {
      const file = join(folder, fileNameOf(key));
      try {
        const present = await watch.identify();
        const bytes = await read(file, context);
        if (bytes || !(await watch.isOutOfReach(file))) {
          seenIn.set(key, present);
          return bytes;
        }
      } catch (error) {
        throw fileFailure(`${file} cannot be read`, error, context);
      }
      throw new PrescaleError('unavailable', `${file} cannot be read: its folder has gone, or a link leads nowhere`);
    },

    save(key, bytes, context) {
      const saved = lastSave.then(() => write(key, bytes, context));
      lastSave = saved.catch(() => {});
      return saved;
    },

    async check(context) {
      try {
        await requireWritable(folder);
        return [];
      } catch (error) {
        const { code, message } = fileFailure(`${folder} cannot be written`, error, context);
        return [{ level: 'error', code: 'folder-unwritable', message, data: { error: code } }];
      }
    },
  };
}

/** The JSON Schema of the options. */
fileStore.schema = schema;

/** A folder that is not there yet can be made if the nearest one around it can be written. */
async function requireWritable(folder: string): Promise<void> {
  try {
    await access(`${folder}/.`, constants.W_OK);
  } catch (error) {
    if (systemCode(error) !== 'ENOENT' || dirname(folder) === folder) throw error;
    await requireWritable(dirname(folder));
  }
}

type Cause = readonly [ErrorCode, string];
const FULL: Cause = ['unavailable', 'the disk is full. Free some space'];
const DENIED: Cause = ['permission-denied', 'permission denied. Give this user the folder, or choose another'];
const NO_FOLDER: Cause = ['invalid-options', 'a file is in the place of the folder. Choose another'];
const CAUSES: Readonly<Record<string, Cause>> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: ['permission-denied', 'the disk is read-only. Choose another folder'],
  ENOTDIR: NO_FOLDER,
  EEXIST: NO_FOLDER,
};

function fileFailure(what: string, error: unknown, { signal }: Context): PrescaleError {
  if (signal.aborted) {
    return isPrescaleError(signal.reason) ? signal.reason : new PrescaleError('aborted', `${what}: it was cancelled`);
  }
  const system = systemCode(error) ?? 'no reason given';
  const [code, why] = CAUSES[system] ?? ['unavailable', system];
  return new PrescaleError(code, `${what}: ${why}`, { cause: error });
}
