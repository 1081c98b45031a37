import type { Ring, SavedRing } from './ring.js';

/** Values that a history had to give up before their time. */
export type Shelved = {
  /** Whose they are. */
  readonly id: string;
  readonly stepMs: number;
  readonly ring: SavedRing;
  /** The sum of the clock's jumps since, in steps. */
  readonly jumped: number;
  /** How much longer they are kept, in the time that the loop sees pass. */
  readonly leftMs: number;
};

const MOST_PIECES = 16;
/** Three whole histories. */
const MOST_VALUES = 3 * 40_320;
/** A jump is measured from ticks, which are a step apart. */
const SAME_CLOCK_STEPS = 2;

/** Adds a piece, unless it holds no value. Where room runs out, the smallest goes. */
export function shelve(shelf: readonly Shelved[], piece: Shelved): readonly Shelved[] {
  const ring = trimmed(piece.ring);
  if (ring.values.length === 0) return shelf;
  let room = MOST_VALUES;
  return [{ ...piece, ring }, ...shelf]
    .sort((a, b) => b.ring.values.length - a.ring.values.length)
    .filter(({ ring }, place) => place < MOST_PIECES && (room -= ring.values.length) >= 0);
}

/**
 * Puts back what the ring reaches of a piece, and gives what must stay on the shelf and the oldest step that changed.
 * The piece fills gaps. Once the clock is back where it was, it also changes places with what was recorded meanwhile.
 */
export function unshelve(
  piece: Shelved,
  ring: Ring,
  jump: number,
  jumpedFrom: number,
): { left: Shelved[]; changed: number } {
  const [{ last }, newest] = [piece.ring, ring.last];
  const [kept, displaced] = [piece.ring.values.slice(), piece.ring.values.map(() => NaN)];
  // The clock may come back later than it left, after a stop, so it is enough that it leaps over the piece's end.
  const isBack = Math.abs(piece.jumped) <= SAME_CLOCK_STEPS || (piece.jumped > 0 && jump > 0 && last > jumpedFrom);
  let changed = Infinity;
  for (let i = 0, step = last - kept.length + 1; i < kept.length; i++, step++) {
    const [value, present] = [kept[i]!, ring.at(step)];
    if (Number.isNaN(value) || step > newest || step <= newest - ring.capacity) continue;
    if (value !== present) {
      if (!isBack && !Number.isNaN(present)) continue;
      ring.set(step, value);
      displaced[i] = present;
      changed = Math.min(changed, step);
    }
    kept[i] = NaN;
  }
  // An empty ring moves to the first value that it is given.
  ring.moveTo(newest);
  const left = [
    { ...piece, ring: { last, values: kept } },
    { ...piece, ring: { last, values: displaced }, jumped: jump },
  ];
  return { left, changed };
}

function trimmed({ last, values }: SavedRing): SavedRing {
  const isValue = (value: number): boolean => !Number.isNaN(value);
  const end = values.findLastIndex(isValue) + 1;
  return { last: last - (values.length - end), values: values.slice(values.findIndex(isValue), end) };
}
