import type { Clock } from '../time/clock.js';
import type { Context, Notice } from './context.js';

/** What a controller lends to its `Ownership`. A group is a workload, or all that a pool or a budget links. */
export interface OwnershipHost {
  /** The names of the groups to divide. They change when the controller is updated: see `Ownership.onUpdate`. */
  groups(): readonly string[];
  /**
   * A group's loops, as `workload/NAME` and `pool/NAME`. A copy on other options may have one of them in another group,
   * and the two groups must not run at once.
   */
  loopsOf?(group: string): readonly string[];
  /** Runs a group in this copy, from its snapshots. */
  start(group: string): void;
  /** Resolves once the group has ended, and has been saved if it is still owned. Never rejects. */
  stop(group: string): Promise<void>;
  /** The controller's clock. Use it for all times and timers. */
  readonly clock: Clock;
  /** Puts a notice on the controller's `events$`. */
  readonly emit: (notice: Notice) => void;
  /** Aborted when this copy is to leave. */
  readonly signal: AbortSignal;
}

/** Divides groups between several copies of a controller, so that each has one writer. */
export interface Ownership {
  /** Takes and gives up groups until the signal is aborted, and then hands over those that it has. Never rejects. */
  run(host: OwnershipHost): Promise<void>;
  /**
   * Whether this copy may write for a group at this instant. It is asked before every request, so it must be quick, and
   * must go by the time itself: a process that has been frozen asks before any of its timers has fired. A loop
   * gives its own name as `loop`, since an update may have added it to a group that was already running.
   *
   * Say `true` until the group's `stop` has resolved, or it is not saved.
   */
  owns(group: string, loop?: string): boolean;
  /**
   * Called after each update of a running controller, as `host.groups()` may have changed. A new group does not run
   * until it is started. Default: nothing, which suits an ownership that reads the groups again every few seconds.
   */
  onUpdate?(): void;
  /** Finds out, changing nothing, what its calls would run into, as `Backend.check` does. */
  check?(context: Context): Promise<readonly Notice[]>;
}
