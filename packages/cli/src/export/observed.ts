import { fileStore } from '@prescale/backends/file';
import { checkOptions, type Notice, type ObservedDemand, PrescaleError, systemClock } from '@prescale/core';
import { snapshotKey } from '@prescale/core/internal';
import type { Configuration } from '../config/read-config.js';
import { chosenStore, defaultFolder } from '../config/store.js';
import { demandsIn } from '../trace/read-snapshot.js';

const TIMEOUT_MS = 30_000;

/** The demands in a workload's snapshot, by name. `state` is the folder of `--state`. */
export async function readObserved(
  file: string,
  configuration: Configuration,
  workload: string,
  state: string | undefined,
  warn: (message: string) => void,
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
    requireOneOf('the workload', workload, [...configuration.workloads.keys()]);
    const remedy = 'prescale run saves one at its first tick. If it was given --state, give that here too';
    throw new PrescaleError('invalid-input', `${workload} has no snapshot. ${remedy}`);
  }

  const key = snapshotKey(workload, bytes);
  const own = key === workload ? undefined : await load(key);
  return demandsIn(own ?? bytes, `the snapshot of ${workload}`);
}

export function requireOneOf(what: string, value: string | undefined, names: readonly string[]): void {
  checkOptions({ type: 'object', required: [what], properties: { [what]: { enum: names } } }, { [what]: value });
}
