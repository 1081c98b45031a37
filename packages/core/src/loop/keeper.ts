import type { StateStore } from '../contracts/store.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import { createCalls, failure } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';
import { decodeSnapshot, encodeSnapshot, isFromNewerVersion, type Snapshot } from './snapshot.js';

type Moment = Pick<Frame, 'now' | 'runtime'>;

/** Loads and saves one loop's snapshot. Failures are reported, never thrown, and scaling goes on without it. */
export interface Keeper {
  load(moment: Moment): Promise<Snapshot | undefined>;
  save(snapshot: () => Snapshot, moment: Moment): Promise<void>;
}

export function createKeeper(store: StateStore, key: string): Keeper {
  // What is in the store is overwritten only once it has been restored, or copied aside.
  let mayOverwrite = false;
  // A newer version's snapshot stays where that version will look for it, as after a rollback it may return.
  let isForeign = false;

  return {
    async load(moment) {
      try {
        const bytes = await createCalls(moment).run((context) => store.load(key, context));
        const snapshot = bytes && decodeSnapshot(bytes);
        mayOverwrite = true;
        return snapshot;
      } catch (error) {
        moment.runtime.emit(failure('restore-failed', `Could not restore "${key}"`, toPrescaleError(error)));
        return undefined;
      }
    },

    async save(snapshot, moment) {
      if (isForeign) return;
      const calls = createCalls(moment);
      try {
        const unread = mayOverwrite ? undefined : await calls.run((context) => store.load(key, context));
        if (unread && isFromNewerVersion(unread)) {
          isForeign = true;
          throw new PrescaleError('unreadable-data', 'a newer prescale wrote it. Upgrade, or remove it and restart');
        }
        if (unread) {
          const aside = `${key}.unread-${moment.now}`;
          await calls.run((context) => store.save(aside, unread, context));
          const message = `The snapshot that could not be restored is kept as "${aside}"`;
          moment.runtime.emit({ level: 'warning', code: 'snapshot-set-aside', message, data: { key: aside } });
        }
        mayOverwrite = true;
        await calls.run((context) => store.save(key, encodeSnapshot(snapshot()), context));
      } catch (error) {
        moment.runtime.emit(failure('save-failed', `Could not save "${key}"`, toPrescaleError(error)));
      }
    },
  };
}
