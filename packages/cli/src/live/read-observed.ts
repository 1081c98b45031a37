import { fileStore } from '@prescale/backends/file';
import { type Notice, type ObservedDemand, PrescaleError, systemClock } from '@prescale/core';
import { snapshotKey } from '@prescale/core/internal';
import { chooseName } from '../choose-name.js';
import type { Configuration } from '../config/read-config.js';
import { chosenStore, defaultFolder } from '../config/store.js';
import type { Warn } from '../text/feedback.js';
import { demandsIn } from '../trace/observed.js';

const TIMEOUT_MS = 30_000;

/** The demands in a workload's snapshot, by name. `state` is the folder of `--state`. */
export async function readObserved(
  file: string,
  configuration: Configuration,
  workload: string,
  state: string | undefined,
  warn: Warn,
): Promise<Record<string, ObservedDemand>> {
  const store = chosenStore(state, configuration) ?? fileStore({ folder: defaultFolder(file) });
  const emit = ({ message }: Notice): void => warn(configuration.secrets.conceal(message));
  async function load(key: string): Promise<Uint8Array | undefined> {
    try {
      return await store.load(key, { now: systemClock.now(), signal: AbortSignal.timeout(TIMEOUT_MS), emit });
    } catch (thrown) {
      throw configuration.secrets.concealError(thrown);
    }
  }
  // A workload that has left the file may still have a snapshot, so the store is asked first.
  const bytes = await load(workload);
  if (!bytes) {
    chooseName('--workload', workload, [...configuration.workloads.keys()]);
    const remedy = 'prescale run saves one at its first tick. If it was given --state, give that here too';
    throw new PrescaleError('invalid-input', `${workload} has no snapshot. ${remedy}`);
  }

  const key = snapshotKey(workload, bytes);
  const own = key === workload ? undefined : await load(key);
  return demandsIn(own ?? bytes, `the snapshot of ${workload}`);
}
