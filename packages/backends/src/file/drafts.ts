import { randomUUID } from 'node:crypto';
import { open, readdir, rename, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { type Context, MINUTE_MS } from '@prescale/core';
import { systemCode } from '@prescale/core/internal';

const DRAFT = /^\.draft-(?<host>.*)-(?<pid>\d+)-[\da-f-]{36}\.tmp$/;
/** Far longer than any save takes. */
export const STALE_AFTER_MS = 10 * MINUTE_MS;

const thisHost = (): string => hostname().replace(/\W/g, '_').slice(0, 64);

/** Replaces a file so that a kill or a power cut at any moment leaves the old bytes or the new. */
export async function replaceFile(file: string, bytes: Uint8Array, context: Context): Promise<void> {
  const folder = dirname(file);
  const draft = join(folder, `.draft-${thisHost()}-${process.pid}-${randomUUID()}.tmp`);
  try {
    const handle = await open(draft, 'wx', 0o600);
    try {
      await handle.writeFile(bytes);
      await handle.sync();
    } finally {
      await handle.close();
    }
    // A save that was given up, or whose workload has gone to another copy, must not land.
    context.signal.throwIfAborted();
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw error;
  }
  await syncFolder(folder);
}

/** A rename is on the disk only once its folder is. */
async function syncFolder(folder: string): Promise<void> {
  try {
    const handle = await open(folder, 'r');
    await handle.sync().finally(() => handle.close());
  } catch (error) {
    // Windows and some network disks cannot sync a folder.
    if (!['EISDIR', 'EPERM', 'EINVAL', 'ENOTSUP'].includes(systemCode(error) ?? '')) throw error;
  }
}

/** Removes the drafts that killed processes have left. What cannot be removed now waits for the next time. */
export async function removeStaleDrafts(folder: string, now: number): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const writer = DRAFT.exec(name)?.groups;
    if (!writer) continue;
    const file = join(folder, name);
    const isOrphan = writer.host === thisHost() && !isRunning(Number(writer.pid));
    const writtenAt = (await stat(file).catch(() => undefined))?.mtimeMs ?? now;
    if (isOrphan || now - writtenAt > STALE_AFTER_MS) await rm(file).catch(() => {});
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) !== 'ESRCH';
  }
}
