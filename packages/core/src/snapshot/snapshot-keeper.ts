import type { StateStore } from '../contracts/store.js';
import { isPrescaleError, PrescaleError, toPrescaleError } from '../errors.js';
import { type Calls, createCalls, failure, type Moment } from '../frame/calls.js';
import {
  checksumOf,
  decodeSnapshot,
  encodeSnapshot,
  isFromNewerVersion,
  type Snapshot,
  SNAPSHOT_VERSION,
} from './snapshot.js';

/** What a load found. `nothing` is also for a damaged snapshot, and for the one that this keeper last loaded or saved. */
export type Loaded = Snapshot | 'nothing' | 'unreachable';

/** Loads and saves one loop's snapshot. Failures are reported, never thrown, and scaling goes on without it. */
export interface SnapshotKeeper {
  /** With `isKnown`, the loop still has all that this keeper last loaded or saved. */
  load(moment: Moment, isKnown: boolean): Promise<Loaded>;
  /** Resolves to whether it was saved. It is for after a load that reached the store. */
  save(snapshot: () => Snapshot, moment: Moment): Promise<boolean>;
}

/** Where the loop `name` keeps its snapshot, given the bytes under that name: elsewhere, if they are a newer version's. */
export function snapshotKey(name: string, bytes: Uint8Array | undefined): string {
  return bytes && isFromNewerVersion(bytes) ? `${name}.format-${SNAPSHOT_VERSION}` : name;
}

/** With `mayBeShared`, nothing says that the name is this loop's alone, so each save first looks for another's. */
export function createSnapshotKeeper(store: StateStore, name: string, mayBeShared: boolean): SnapshotKeeper {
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

  async function setAside(calls: Calls, { now, runtime }: Moment): Promise<void> {
    const unread = await read(calls, runtime);
    if (!unread) return;
    const aside = `${key}.unread-${now}`;
    await calls.run((context) => store.save(aside, unread, context));
    const message = `The snapshot that could not be restored is kept as "${aside}"`;
    runtime.emit({ level: 'warning', code: 'snapshot-set-aside', message, data: { key: aside } });
  }

  /** Only the save that finds a new snapshot is refused, as that may have been the last of a predecessor's. */
  async function requireNoOtherWriter(calls: Calls, { runtime }: Moment): Promise<void> {
    const bytes = await read(calls, runtime);
    if (!bytes || checksumOf(bytes) === lastChecksum) return;
    lastChecksum = checksumOf(bytes);
    throw new PrescaleError('invalid-options', 'another autoscaler saves under that key. Give each one a name');
  }

  return {
    async load(moment, isKnown) {
      [key, mayOverwrite] = [name, false];
      try {
        const bytes = await read(createCalls(moment), moment.runtime);
        const snapshot = bytes && decodeSnapshot(bytes);
        const isNew = !isKnown || (bytes && checksumOf(bytes)) !== lastChecksum;
        [lastChecksum, mayOverwrite] = [bytes && checksumOf(bytes), true];
        return snapshot && isNew ? snapshot : 'nothing';
      } catch (error) {
        moment.runtime.emit(failure('restore-failed', `Could not restore "${key}"`, toPrescaleError(error)));
        return isPrescaleError(error, 'unreadable-data') ? 'nothing' : 'unreachable';
      }
    },

    async save(snapshot, moment) {
      const calls = createCalls(moment);
      try {
        if (!mayOverwrite) await setAside(calls, moment);
        else if (mayBeShared) await requireNoOtherWriter(calls, moment);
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
