import type { Context, Notice } from './context.js';

/** Data that survives a snapshot: JSON, and also non-finite numbers and arrays of floats. */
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

/** Where a loop keeps its snapshot between runs. */
export interface StateStore {
  /** The bytes last saved under `key`, or `undefined` if there are none. */
  load(key: string, context: Context): Promise<Uint8Array | undefined>;
  /** Replaces the bytes under `key`, wholly or not at all. */
  save(key: string, bytes: Uint8Array, context: Context): Promise<void>;
  /** Finds out, changing nothing, what its calls would run into, as `Backend.check` does. */
  check?(context: Context): Promise<readonly Notice[]>;
}
