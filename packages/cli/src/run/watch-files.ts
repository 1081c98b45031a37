import { setTimeout as sleep } from 'node:timers/promises';
import { stampOf } from '../config/file-stamp.js';

/** Files are polled, as the system's notices miss swapped links, network disks and some containers' mounts. */
const POLL_MS = 250;
/** How many looks in a row must find a changed file the same, for its writer to have finished. */
const STEADY_LOOKS = 2;

/**
 * Calls `onChange` each time one of `files()` has changed and come to rest, until the signal is aborted. Each
 * comes with the stamp that it had when it was read.
 */
export async function watchFiles(
  files: () => ReadonlyMap<string, string>,
  onChange: () => void,
  signal: AbortSignal,
): Promise<void> {
  let stamps = new Map<string, string>();
  let steadyLooks = Infinity;
  while (!signal.aborted) {
    const before = new Map([...files(), ...stamps]);
    const found = new Map<string, string>();
    for (const file of files().keys()) found.set(file, await stampOf(file));
    stamps = found;
    const hasChanged = [...found].some(([file, stamp]) => stamp !== (before.get(file) ?? stamp));
    steadyLooks = hasChanged ? 0 : steadyLooks + 1;
    if (steadyLooks === STEADY_LOOKS) onChange();
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
}
