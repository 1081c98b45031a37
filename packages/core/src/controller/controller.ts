import type { Observable } from 'rxjs';
import type { Mode } from '../contracts/mode.js';
import type { Frame } from '../frame/frame.js';
import type { ControllerLoop } from './create-group.js';
import type { ControllerEvent } from './events.js';
import type { ControllerSpec } from './options.js';
import type { LoopStatus } from './status.js';
import type { ControllerFrame } from './watch.js';

/** Many loops: one for each workload, and one for each pool. Making one starts nothing. */
export interface Controller {
  /** Every workload's and pool's loop, as of the last update. */
  readonly loops: readonly ControllerLoop[];
  /** Each loop's frames as they come out. */
  readonly frames$: Observable<ControllerFrame>;
  /** The events of every loop, and the controller's own. */
  readonly events$: Observable<ControllerEvent>;
  /** How each workload and pool stands, as plain data. */
  status(): LoopStatus[];
  /**
   * Sets the mode of the workload or pool of this name, or with no name, of them all. It takes effect at once. A mode
   * for all also restrains those that an update adds, until another is set for all.
   *
   * It lasts until an update changes that loop's own `mode`. `active` makes a loop write even if its options say
   * `shadow`.
   */
  setMode(mode: Mode, name?: string): void;
  /**
   * Goes over to other options, or throws at once and changes nothing. A group whose options are the same, or differ
   * only in a mode, goes on undisturbed. Plugins, lists and objects are the same only if they are `===`. Any other
   * group is restarted, and keeps what it has learned, with or without a store.
   */
  update(spec: ControllerSpec): Promise<void>;
  /** Ticks each loop once, a pool after its workloads, and gives the frames by name. Never rejects. */
  tick(): Promise<Record<string, Frame>>;
  /**
   * Saves what the store still lacks of each loop that this copy owns. If you call `tick` yourself, call this before
   * you exit or hand over. Never rejects: a failure is an event.
   */
  save(): Promise<void>;
  /** Runs each loop on its own interval, waiting for no other, until `signal` is aborted and all is saved. */
  run(options?: { signal?: AbortSignal }): Promise<void>;
}
