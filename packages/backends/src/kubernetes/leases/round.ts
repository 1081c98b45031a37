import { type Notice, PrescaleError } from '@prescale/core';
import { type Assignment, type Copy, encodeAssignment } from './assignment.js';
import { divide } from './divide.js';
import type { Group, Holdings } from './holdings.js';
import { NOTICES } from './notices.js';
import type { Records, Table } from './records.js';
import type { Roll } from './roll.js';
import { type Clocks, stopwatch, type Timing } from './timing.js';

/** One copy, and what it works with. */
export interface Self {
  /** The name of its Lease. It is new for each run, so a process never inherits what one of the same identity held. */
  readonly id: string;
  readonly identity: string;
  readonly timing: Timing;
  readonly clocks: Clocks;
  readonly records: Records;
  readonly holdings: Holdings;
  readonly roll: Roll;
  readonly emit: (notice: Notice) => void;
}

/**
 * Renews, looks at the others, and takes or gives up groups. Three rules keep each group to one writer:
 * 1. A copy writes for `validMs` from a renewal after which it has seen itself in the table. Others remove it only
 *    after `durationMs` of silence, by a compare-and-swap on the table that they read together with that silence.
 * 2. A group starts only right after this copy's own write to the table, which voids any such swap still on its way.
 * 3. A group leaves the table only once it has stopped.
 *
 * Resolves to the groups that should run here, and of which another copy still holds a part.
 */
export async function playRound(self: Self, isLeaving: () => boolean): Promise<Group[]> {
  const { id, identity, timing, records, holdings, roll, emit } = self;
  const sinceRenewal = stopwatch(self.clocks);
  const uid = await records.renew(id, identity, timing.durationMs);
  const { table, silent, mayHold, litter } = await roll.call();
  const before = table?.assignment?.get(id);
  const held = new Set(before?.holds);
  const isDispossessed = holdings.allowed().some(({ keys }) => keys.some((key) => !held.has(key)));
  if (isDispossessed) holdings.forbidAll();
  if (!table?.assignment) return replaceTable(self, table, isDispossessed);
  if (before?.uid === uid) holdings.extend(sinceRenewal);

  const known = isLeaving() ? [] : holdings.readKnown();
  const others = new Map([...table.assignment].filter(([other]) => other !== id && !silent.has(other)));
  const own = { identity, uid, durationMs: timing.durationMs, knows: known.map(({ key }) => key).sort() };
  const share = divide(new Map(others).set(id, { ...own, holds: [...held] })).get(id)!;
  const wanted = new Set(mayHold ? known.filter(({ key }) => share.has(key)) : []);
  const going = holdings.stopUnless((group) => wanted.has(group));
  if (going.length > 0) emit(NOTICES.released(going));

  const { coming, blocked, holds } = choose(wanted, holdings.groups, others);
  const next = new Map([...table.assignment].filter(([other]) => other === id || others.has(other)));
  next.set(id, { ...own, holds } satisfies Copy);
  const hasChanged = encodeAssignment(next) !== encodeAssignment(table.assignment) || mayHold !== table.isSettled;
  if (hasChanged || coming.length > 0) {
    await records.write(table, next, mayHold);
    holdings.extend(sinceRenewal);
    if (before && before.uid !== uid) emit(NOTICES.replaced("This copy's Lease was deleted"));
    for (const [other, copy] of table.assignment) if (!next.has(other)) emit(NOTICES.evicted(copy.identity));
    if (coming.length > 0 && holdings.isValid() && !isLeaving()) {
      for (const group of coming) holdings.start(group);
      emit(NOTICES.taken(coming));
    }
  }
  // One a round, so that tidying never holds up a renewal.
  if (litter) await records.remove(litter.metadata.name, litter.metadata.resourceVersion);
  return blocked;
}

/** Which of the `wanted` groups can start now, and the keys to hold then. */
function choose(wanted: ReadonlySet<Group>, present: readonly Group[], others: Assignment) {
  const theirs = new Set([...others.values()].flatMap(({ holds }) => holds));
  const ours = new Set(present.flatMap(({ keys }) => keys));
  const absent = [...wanted].filter(({ keys }) => !keys.some((key) => ours.has(key)));
  const isBlocked = ({ keys }: Group): boolean => keys.some((key) => theirs.has(key));
  const coming = absent.filter((group) => !isBlocked(group));
  return { coming, blocked: absent.filter(isBlocked), holds: [...ours, ...coming.flatMap(({ keys }) => keys)].sort() };
}

/** Ends the round as a lost swap does, so that the next reads the new table at once. */
async function replaceTable({ records, emit }: Self, table: Table | undefined, wasInUse: boolean): Promise<never> {
  if (table) await records.remove(table.lease.metadata.name, table.lease.metadata.resourceVersion);
  if (table || wasInUse)
    emit(NOTICES.replaced(`The Lease that says who holds what was ${table ? 'damaged' : 'deleted'}`));
  await records.createTable();
  throw new PrescaleError('conflict', 'the one that says who holds what is deleted or changed as soon as it is made');
}
