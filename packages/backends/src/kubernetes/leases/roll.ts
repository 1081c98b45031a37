import { type Notice, SECOND_MS } from '@prescale/core';
import { NOTICES } from './notices.js';
import type { Lease, Records, Table } from './records.js';
import { Silences } from './timing.js';

/** The Leases, and what follows from how long they have stayed as they are. */
export interface RollCall {
  readonly table: Table | undefined;
  /** The copies in the table whose time is up. */
  readonly silent: ReadonlySet<string>;
  /** Whether the table is settled, or has now been there for long enough. */
  readonly mayHold: boolean;
  /** A Lease of a copy that is gone. */
  readonly litter: Lease | undefined;
}

/** Watches the other copies, by this machine's monotonic clock alone. */
export interface Roll {
  call(): Promise<RollCall>;
  /** Gives every copy its full time again: what kept this one from renewing may have kept them too. */
  startOver(): void;
}

export function createRoll(
  records: Records,
  ownDurationMs: number,
  monotonic: () => number,
  emit: (notice: Notice) => void,
): Roll {
  const silences = new Silences();
  let announced: string | undefined;

  return {
    startOver: () => silences.clear(),
    async call() {
      const askedAt = monotonic();
      const { table, heartbeats } = await records.read();
      const copies = [...(table?.assignment ?? [])];
      const versions = new Map(heartbeats.map(({ metadata }) => [metadata.name, metadata.resourceVersion]));
      // A copy whose Lease is gone may not know it yet, so it too gets its full time.
      for (const [id, { uid }] of copies) versions.set(id, `${uid} ${versions.get(id)}`);
      if (table) versions.set(table.lease.metadata.name, table.lease.metadata.uid);
      silences.note(versions, monotonic());

      const hasLasted = (name: string, ms: number): boolean => silences.lengthOf(name, askedAt) >= ms;
      const durations = heartbeats.map(({ spec }) => (spec?.leaseDurationSeconds ?? 0) * SECOND_MS);
      const longestMs = Math.max(ownDurationMs, ...durations);
      if (table?.assignment && !table.isSettled && announced !== table.lease.metadata.uid) {
        announced = table.lease.metadata.uid;
        emit(NOTICES.settling(longestMs));
      }
      return {
        table,
        silent: new Set(copies.filter(([id, { durationMs }]) => hasLasted(id, durationMs)).map(([id]) => id)),
        mayHold: table !== undefined && (table.isSettled || hasLasted(table.lease.metadata.name, longestMs)),
        litter: heartbeats.find(
          ({ metadata: { name } }) => !table?.assignment?.has(name) && hasLasted(name, longestMs),
        ),
      };
    },
  };
}
