import type { Backend, BusyHosts, Context, Labels, Notice, Shortfall } from '@prescale/core';

/**
 * Where a machine stands. `stuck` could not be created, and `overdue` was created but is of no use in time: both are
 * a shortfall. `failed` is neither ready nor starting. `leaving` is being removed, and holds back the next removal.
 */
export type MachinePhase = 'stuck' | 'overdue' | 'failed' | 'starting' | 'ready' | 'leaving';

/** One machine of a group. */
export interface Machine {
  /** What the cloud calls it. */
  readonly id: string;
  /** Its other names, by which `busyHosts` or the cluster may know it. */
  readonly names?: readonly string[];
  /** Where it stands. Machines are removed in the order of the phases. */
  readonly phase: MachinePhase;
  /** Among equals, a machine of the largest zone goes first. */
  readonly zone?: string;
  /** Who has protected it from scale-in, if anyone. One that an operator protects is never removed. */
  readonly protectedBy?: 'prescale' | 'operator';
}

/** A group of machines at one moment. */
export interface MachineGroup<M extends Machine = Machine> {
  /** How many machines the cloud is pursuing. */
  readonly size: number;
  /** Those that exist and count towards the size. */
  readonly machines: readonly M[];
  /** The least size, which is the floor under an autoscaler. Default 0. */
  readonly min?: number;
  /** The largest size. Default: no limit. */
  readonly max?: number;
  /** Another autoscaler sets the size, so prescale moves only `min`. */
  readonly isAutoscaled?: boolean;
  /** What `saveNote` was last given. */
  readonly note?: string;
  /** Why orders are failing, while they are. Those that have no machine are then a shortfall. */
  readonly shortage?: Omit<Shortfall, 'count'>;
  /** A write may not show yet, so no other is made. */
  readonly isChanging?: boolean;
}

/**
 * The calls that a cloud supplies. A write is given the group as it was just read, and resolves once it is accepted.
 * One that may have landed, in whole or in part, rejects with `unavailable` or `timeout`.
 */
export interface Cloud<G extends MachineGroup = MachineGroup> {
  /** Begins the codes of its events, as in `NAME-waiting-for-idle`. */
  readonly name: string;
  /** For machines that are Kubernetes nodes: their labels. They are then ready by the cluster's word, and drained. */
  readonly nodeLabels?: Labels;
  /** Reads the group. Never writes. */
  read(context: Context): Promise<G>;
  /** Sets the size. It is lowered only to withdraw orders that have no machine. */
  resize(size: number, group: G, context: Context): Promise<unknown>;
  /** Removes these machines for good, so that the size falls by as many. */
  remove(machines: readonly G['machines'][number][], group: G, context: Context): Promise<unknown>;
  /** Sets `min`, and with it a size that is lower. A group that `isAutoscaled` needs it. */
  setMinimum?(min: number, group: G, context: Context): Promise<unknown>;
  /** Keeps a short text on the group, or with `undefined` deletes it. It holds the user's own minimum. */
  saveNote?(note: string | undefined, group: G, context: Context): Promise<unknown>;
  /** Turns the protection of machines from the cloud's own scale-in on or off. */
  protect?(machines: readonly G['machines'][number][], isOn: boolean, group: G, context: Context): Promise<unknown>;
  /** As a backend's `check`, for the cloud's own permissions. */
  check?(context: Context): Promise<readonly Notice[]>;
}

/** What a user may tell any cloud's backend. */
export interface CloudOptions {
  /** Names the machines that have work running, so that they are never removed. Default: none. */
  busyHosts?: BusyHosts;
  /** Under an autoscaler: your own minimum, to which the floor returns. Default: the one that prescale found. */
  originalMinNodes?: number;
}

/** A backend that has these optional abilities for certain. */
export type CloudBackend = Backend & Required<Pick<Backend, 'release' | 'cancelShortfall' | 'removeHosts' | 'check'>>;
