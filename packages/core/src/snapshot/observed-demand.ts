import { decodeSnapshot } from './snapshot.js';
import type { SavedRing } from '../history/ring.js';

/** What a loop saw of one signal. It is also a `Trace`, for the simulator and for training. */
export interface ObservedDemand {
  /** The time of the first value, in epoch milliseconds. */
  readonly start: number;
  /** The length of a step, in milliseconds. */
  readonly stepMs: number;
  /** NaN in gaps. */
  readonly values: Float32Array;
  /** Its side signals at the same times, by name. */
  readonly sides: Readonly<Record<string, Float32Array>>;
}

const PREFIX = 'history/';

/** The up to 28 days of each demand that a snapshot holds, by name. Throws `unreadable-data` for a damaged one. */
export function observedDemands(snapshot: Uint8Array): Record<string, ObservedDemand> {
  const recordings = Object.entries(decodeSnapshot(snapshot).memory)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, saved]) => ({ name: key.slice(PREFIX.length), ...(saved as { stepMs: number; ring: SavedRing }) }));
  const isSideOf = (demand: string, name: string): boolean => name.startsWith(`${demand}/`);
  const demands = recordings.filter(({ name }) => !recordings.some((other) => isSideOf(other.name, name)));

  return Object.fromEntries(
    demands.map(({ name, stepMs, ring }) => {
      const first = firstOf(ring);
      const sides = recordings
        .filter((side) => isSideOf(name, side.name) && side.stepMs === stepMs)
        .map((side) => {
          const values = ring.values.map((_, i) => side.ring.values[first + i - firstOf(side.ring)] ?? NaN);
          return [side.name.slice(name.length + 1), values] as const;
        });
      return [name, { start: first * stepMs, stepMs, values: ring.values, sides: Object.fromEntries(sides) }];
    }),
  );
}

const firstOf = ({ last, values }: SavedRing): number => last - values.length + 1;
