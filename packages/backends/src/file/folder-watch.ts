import { lstat, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { systemCode } from '@prescale/core/internal';

/** Tells a snapshot that is not there from a disk that is not, as when a volume is mounted late or goes away. */
export interface FolderWatch {
  /** What the folder is now. It changes when another disk or folder takes its place, and is `undefined` without one. */
  identify(): Promise<string | undefined>;
  /** For a file that was not found: whether its folder has gone, or a link on the way to it leads nowhere. */
  isOutOfReach(file: string): Promise<boolean>;
}

export function watchFolder(folder: string): FolderWatch {
  let hasExisted = false;

  async function identify(): Promise<string | undefined> {
    const found = await unlessAbsent(stat(folder, { bigint: true }));
    hasExisted ||= found !== undefined;
    return found && `${found.dev}:${found.ino}`;
  }

  return {
    identify,
    isOutOfReach: async (file) => (hasExisted && !(await identify())) || hasBrokenLink(file),
  };
}

async function hasBrokenLink(path: string): Promise<boolean> {
  const entry = await unlessAbsent(lstat(path));
  if (entry) return entry.isSymbolicLink() && !(await unlessAbsent(stat(path)));
  return dirname(path) !== path && hasBrokenLink(dirname(path));
}

/** What `work` gives, or `undefined` if there is no such file. */
export function unlessAbsent<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (systemCode(error) !== 'ENOENT') throw error;
    return undefined;
  });
}
