import type { StateStore } from '../contracts/store.js';
import { toPrescaleError } from '../errors.js';
import { type Calls, createCalls, failure, type Moment } from '../frame/calls.js';
import {
  checksumOf,
  decodeSnapshot,
  encodeSnapshot,
  isFromNewerVersion,
  type Snapshot,
  SNAPSHOT_VERSION,
} from './snapshot.js';

/** Loads and saves one loop's snapshot. Failures are reported, never thrown, and scaling goes on without it. */
export interface SnapshotKeeper {
  load(moment: Moment): Promise<Snapshot | undefined>;
  /** Resolves to nothing if the store still has the snapshot that this keeper last loaded or saved. */
  loadIfChanged(moment: Moment): Promise<Snapshot | undefined>;
  /** Resolves to whether it was saved. */
  save(snapshot: () => Snapshot, moment: Moment): Promise<boolean>;
}

/** Where the loop `name` keeps its snapshot, given the bytes under that name: elsewhere, if they are a newer version's. */
export function snapshotKey(name: string, bytes: Uint8Array | undefined): string {
  return bytes && isFromNewerVersion(bytes) ? `${name}.format-${SNAPSHOT_VERSION}` : name;
}

export function createSnapshotKeeper(store: StateStore, name: string): SnapshotKeeper {
  let key = name;
  // What is in the store is overwritten only once it has been restored, or copied aside.
  let mayOverwrite = false;
  let lastChecksum: number | undefined;

  /** A newer version's snapshot stays where that version will look for it, as after a rollback it may return. */
  async function read(calls: Calls, runtime: Moment['runtime']): Promise<Uint8Array | undefined> {
    const bytes = await calls.run((context) => store.load(key, context));
    if (key !== name) return bytes;
    key = snapshotKey(name, bytes);
    if (key === name) return bytes;
    const message = `The snapshot "${name}" is from a newer prescale, and is left as it is. This one uses "${key}"`;
    runtime.emit({ level: 'warning', code: 'snapshot-set-aside', message, data: { key: name } });
    return read(calls, runtime);
  }

  async function load(moment: Moment, knownChecksum?: number): Promise<Snapshot | undefined> {
    [key, mayOverwrite] = [name, false];
    try {
      const bytes = await read(createCalls(moment), moment.runtime);
      const snapshot = bytes && decodeSnapshot(bytes);
      [lastChecksum, mayOverwrite] = [bytes && checksumOf(bytes), true];
      return lastChecksum === knownChecksum ? undefined : snapshot;
    } catch (error) {
      moment.runtime.emit(failure('restore-failed', `Could not restore "${key}"`, toPrescaleError(error)));
      return undefined;
    }
  }

  return {
    load,
    loadIfChanged: (moment) => load(moment, lastChecksum),

    async save(snapshot, moment) {
      const calls = createCalls(moment);
      try {
        const unread = mayOverwrite ? undefined : await read(calls, moment.runtime);
        if (unread) {
          const aside = `${key}.unread-${moment.now}`;
          await calls.run((context) => store.save(aside, unread, context));
          const message = `The snapshot that could not be restored is kept as "${aside}"`;
          moment.runtime.emit({ level: 'warning', code: 'snapshot-set-aside', message, data: { key: aside } });
        }
        mayOverwrite = true;
        const bytes = encodeSnapshot(snapshot());
        await calls.run((context) => store.save(key, bytes, context));
        lastChecksum = checksumOf(bytes);
        return true;
      } catch (error) {
        moment.runtime.emit(failure('save-failed', `Could not save "${key}"`, toPrescaleError(error)));
        return false;
      }
    },
  };
}
