import type { Context, Notice } from './context.js';

/**
 * Data that survives a snapshot: JSON, and also non-finite numbers and arrays of floats.
 *
 * A `Date`, a `Map` or a class instance fails the save.
 */
export type Storable =
  | undefined
  | null
  | boolean
  | number
  | string
  | Float32Array
  | Float64Array
  | readonly Storable[]
  | { readonly [key: string]: Storable };

/**
 * A `routine` save is read only after a crash, by when it is some ticks old. It may leave out what would be of no use
 * by then. Any other save is `whole`, which is the default.
 */
export type SaveOccasion = 'routine' | 'whole';

/**
 * Where a loop keeps its snapshot between runs.
 *
 * A key is any text, and a snapshot is up to a few megabytes. A `load` that cannot tell throws. It is then tried at
 * every tick, and what was seen meanwhile is added to the snapshot. A damaged one is copied to `NAME.unread-TIME`. One
 * from a newer version is left alone, and this one uses `NAME.format-1`. What a jump of the clock pushes out of a
 * history is kept for 28 days: up to three histories, in 16 pieces.
 */
export interface StateStore {
  /** The bytes last saved under `key`, or `undefined` if there are none. */
  load(key: string, context: Context): Promise<Uint8Array | undefined>;
  /** Replaces the bytes under `key`, wholly or not at all. */
  save(key: string, bytes: Uint8Array, context: Context): Promise<void>;
  /** Finds out, changing nothing, what its calls would run into, as `Backend.check` does. */
  check?(context: Context): Promise<readonly Notice[]>;
}
