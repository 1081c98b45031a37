// What our own clouds add to the public contract, for the ways in which each differs. None of it is promised.
import type { Context, PrescaleError } from '@prescale/core';
import type { BackendCode } from '../shared/codes.js';
import type { Cloud, Machine, MachineGroup } from './cloud.js';

export interface Host extends Machine {
  /** The lowest goes first. Default: by its phase. */
  readonly rank?: number;
  /** prescale has closed it to new work, as surplus. */
  readonly isClosed?: boolean;
}

export interface Reading<H extends Host = Host> extends MachineGroup<H> {
  /** The size moves by this many, such as one machine in each zone. */
  readonly step?: number;
  /** The minimum is a multiple of this. */
  readonly unit?: number;
  /** The size, with the copies that an upgrade makes. */
  readonly withCopies?: number;
  /** How many machines exist, listed or not, where a size below that would remove some undrained. */
  readonly existing?: number;
  /** The orders that have no machine and are not coming. Default: all of them, in a shortage. */
  readonly unfilled?: number;
  /** The user's own minimum, where the cloud writes it together with the floor. */
  readonly original?: number;
  /** Why `note` is unknown. `isLasting` if there is no place for one. */
  readonly noteProblem?: { readonly message: string; readonly isLasting: boolean };
  /** Default: `isChanging`. */
  readonly isFloorMoving?: boolean;
  /** `setMinimum` has something to write, even if the minimum stays. */
  readonly isFloorStale?: boolean;
  /** The size that the autoscaler wants, where it leaves the removals to prescale. */
  readonly shrinkTo?: number;
  /** No machine can be removed just now, though the group can grow. */
  readonly holdsRemovals?: boolean;
  /** The cloud has something of its own to do in `scaleTo`. */
  readonly isUnsettled?: boolean;
  /** Why a write has failed since the last read. */
  readonly failure?: PrescaleError;
}

/** A reading, with the user's own minimum. */
export type State<R extends Reading = Reading> = R & { readonly min: number; readonly original: number };

/** Why machines go: there are too many, they were named, or they were ordered and are not coming. */
export type Cause = 'surplus' | 'faulty' | 'shortfall';

/** One way to keep an autoscaler from removing a machine. */
export interface Marker<H extends Host = Host> {
  /** `undefined` if it cannot be marked. */
  markOf(host: H): Machine['protectedBy'] | 'none';
  set(hosts: readonly H[], isOn: boolean, group: Reading<H>, context: Context): Promise<unknown>;
}

export type HostOf<R extends Reading> = R['machines'][number];

/** What `remove` resolves to if `read` follows that removal from here on, to its end or its failure. */
export const FOLLOWED = Symbol('followed');

export interface Provider<R extends Reading = Reading> extends Cloud<R> {
  /** Names the group in a message. */
  readonly title?: string;
  readonly atRiskCode?: BackendCode<'warning'>;
  /** The most machines in one removal. */
  readonly mostAtOnce?: number;
  /** `read` shows every removal that has landed, even one whose answer was lost. */
  readonly findsLostWrites?: boolean;
  /** It refuses a removal while the minimum moves. */
  readonly takesOneWrite?: boolean;
  /** A smaller size takes no machine that has work. */
  readonly resizeIsSafe?: boolean;
  /** For an autoscaler. An empty list says that it needs none. */
  readonly markers?: readonly Marker[];
  /** Only where a higher minimum adds no machine. Resolves to whether it is in force, so that the size may follow. */
  awaitFloor?(context: Context): Promise<boolean>;
  /** Those of `hosts` that may go, ranked afresh. */
  vet?(hosts: readonly HostOf<R>[], cause: Cause, group: R, context: Context): Promise<readonly HostOf<R>[]>;
  /** Takes an idle machine as far towards empty as it goes without waiting. */
  empty?(host: HostOf<R>, cause: Cause, group: R, context: Context): Promise<'empty' | 'draining' | 'kept'>;
  /** Undoes `empty`. */
  reopen?(hosts: readonly HostOf<R>[], context: Context): Promise<void>;
  /** Whether any machine has work that `busyHosts` may not know of. */
  hasWork?(group: R, context: Context): Promise<boolean>;
  /** Ends the sentence "The group stays above 3 …". */
  whyHeld?(group: R): string | undefined;
}

export const namesOf = ({ id, names = [] }: Machine): string[] => [id, ...names];

export const unfilledIn = ({ unfilled, shortage, size, machines }: Reading): number =>
  unfilled ?? (shortage ? Math.max(0, size - machines.length) : 0);

export const isMissing = ({ phase }: Machine): boolean => phase === 'stuck' || phase === 'overdue';
