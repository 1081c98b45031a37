import type { Mix } from './mix.js';

/** A ratio of two sums that fade. */
type Ratio = readonly [over: number, under: number];

/** How many requests one replica can run at once. */
export type Room = {
  /** Tokens of context, over the share of the cache that they fill. */
  readonly cache: Ratio;
  /** Requests that are running, over those that the gaps between tokens account for. */
  readonly occupancy: Ratio;
  /** The batch at which requests wait with time and cache to spare. No metric shows it. */
  readonly cap: number;
  /** The largest batch of late. */
  readonly largest: number;
};

export const UNKNOWN_ROOM: Room = { cache: [0, 0], occupancy: [0, 0], cap: Infinity, largest: 0 };

/** One replica over a report. `load` is the share of its time that went on work. */
export interface Filling {
  readonly running: number;
  readonly waiting: number;
  readonly cacheUse: number | undefined;
  readonly accounted: number;
  readonly load: number;
  readonly mix: Mix;
  readonly minutes: number;
}

const [CACHE_MINUTES, OCCUPANCY_MINUTES] = [20, 240];
const LARGEST_MEMORY_MINUTES = 3 * 1440;
/** A cache that is fuller than this on average was full for part of the time. */
const FULL_CACHE = 0.75;
/** The share of the way that the cap moves towards a smaller batch at which a queue stood. */
const CAP_GAIN = 0.2;

export function watchRoom(room: Room, { running, waiting, cacheUse, accounted, load, mix, minutes }: Filling): Room {
  function add([over, under]: Ratio, more: number, by: number, memoryMinutes: number): Ratio {
    const kept = Math.exp(-minutes / memoryMinutes);
    return [kept * over + more, kept * under + by];
  }
  const largest = Math.max(running, room.largest * Math.exp(-minutes / LARGEST_MEMORY_MINUTES));
  // Prompts also queue behind each other, at any batch, as at one server with this load.
  const isCapped = waiting > 1 + (3 * load ** 2) / (1 - load) && !(cacheUse! > FULL_CACHE);
  // A queue that is short beside the batch stood for only part of the time, so the batch was not always full.
  const isStanding = isCapped && waiting > running / 2;
  let cap = Math.max(room.cap, running);
  if (isCapped && cap === Infinity && (isStanding || running > 0.8 * largest)) cap = isStanding ? running : largest;
  else if (isStanding) cap += CAP_GAIN * (running - cap);
  return {
    cache: cacheUse === undefined ? room.cache : add(room.cache, running * mix.context, cacheUse, CACHE_MINUTES),
    occupancy: add(room.occupancy, running, accounted, OCCUPANCY_MINUTES),
    cap: Math.max(1, cap),
    largest,
  };
}

export const cacheTokensOf = ({ cache: [tokens, use] }: Room): number => (tokens > 0 ? tokens / use : Infinity);

export const occupancyOf = ({ occupancy: [running, accounted] }: Room): number =>
  running > 0 && accounted > 0 ? running / accounted : 1;
