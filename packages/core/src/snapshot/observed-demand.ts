import { decodeSnapshot } from './snapshot.js';
import { HISTORY_PREFIX, type SavedRecording, SPAN_MS } from '../history/recording.js';
import { Ring, type SavedRing } from '../history/ring.js';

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

/**
 * The up to 28 days of each demand that a snapshot holds, by name. Throws `unreadable-data` for a damaged one.
 *
 * A snapshot begins with `PSNP` and three little-endian 32-bit numbers: the version (1), the CRC-32 of all that
 * follows, and the length of the JSON. Then come `{ state, memory }` in UTF-8, and the float arrays. An object with the
 * key `$` stands for what JSON cannot hold.
 */
export function observedDemands(snapshot: Uint8Array): Record<string, ObservedDemand> {
  const recordings = Object.entries(decodeSnapshot(snapshot).memory)
    .filter(([key]) => key.startsWith(HISTORY_PREFIX))
    .map(([key, saved]) => ({ name: key.slice(HISTORY_PREFIX.length), ...withShelved(saved as SavedRecording) }));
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

/** A snapshot may have been taken while the clock was wrong. The longest stretch then says where the history lies. */
function withShelved({ id, stepMs, ring, shelf = [] }: SavedRecording): { stepMs: number; ring: SavedRing } {
  const own = shelf.filter((piece) => piece.id === id && piece.stepMs === stepMs).map((piece) => piece.ring);
  if (own.length === 0) return { stepMs, ring };
  const [longest, ...others] = [ring, ...own].sort((a, b) => countOf(b) - countOf(a));
  const whole = new Ring(Math.ceil(SPAN_MS / stepMs)).restore(longest!);
  for (const piece of others) {
    // Only a stretch that leaves room for all that is there already.
    if (piece.last - whole.first >= whole.capacity && piece.last > whole.last) continue;
    piece.values.forEach((value, i) => {
      const step = firstOf(piece) + i;
      if (!Number.isNaN(value) && Number.isNaN(whole.at(step))) whole.set(step, value);
    });
  }
  return { stepMs, ring: whole.save() };
}

const countOf = ({ values }: SavedRing): number => values.filter((value) => !Number.isNaN(value)).length;
