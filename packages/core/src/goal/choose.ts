import { FLOORS, type Rungs } from './rungs.js';
import type { Tally } from './tally.js';

/**
 * The settings that were cheapest in hindsight were partly lucky, so they have to meet only a share of the goal. Where
 * the choices so far have missed more than that, the share falls by `catchingUp` times the excess, down to the least.
 */
const AIM = { most: 0.75, catchingUp: 0.5, least: 0.5 };
/** Under an objective most misses come evenly, at any load near the capacity, and luck has less to do with them. */
const STRAINED_AIM = { most: 0.98, catchingUp: 2, least: 0.4 };
/** With a goal of 1%, serving another 1% of demand is worth 30% more replicas. What costs more is not chased. */
const PRICE = 30;
/** A goal that is ten times as strict pays 5.6 times the price. */
const PRICE_GROWTH = 0.75;
/** A few spikes can speak for a high floor or a long hold, so each step towards them has to save this share of the cost. */
const [FLOOR_DOUBT, HOLD_DOUBT] = [0.01, 0.03];
/** Only breaks ties. */
const LEVEL_DOUBT = 0.001;

/** A level, which may lie between two, and the positions of a hold and a floor. */
export type Choice = { readonly level: number; readonly hold: number; readonly floor: number };

/** The cheapest settings that would have met the goal, or come as near to it as is worth paying for. */
export function choose(tally: Tally, { levels, holdsMs, usual }: Rungs, goal: number): Choice {
  const { costs, misses, demand, lately } = tally;
  const [{ most, catchingUp, least: leastAim }, soFar] = lately ? [STRAINED_AIM, lately] : [AIM, tally];
  const excess = Math.max(0, (soFar.missed / soFar.demand || 0) / goal - most);
  const aim = goal * Math.max(leastAim, most - catchingUp * excess);
  const price = PRICE * (0.01 / goal) ** PRICE_GROWTH;

  function lossOf({ level, hold, floor }: Choice): number {
    const at = (whole: number): number => (whole * holdsMs.length + hold) * FLOORS.length + floor;
    const [below, above] = [at(Math.floor(level)), at(Math.ceil(level))];
    const between = (a: number, b: number): number => a + (level % 1) * (b - a);
    // Misses fall ever more slowly as the level rises.
    const share = between(Math.sqrt(misses[below]!), Math.sqrt(misses[above]!)) ** 2 / demand || 0;
    const doubt = FLOOR_DOUBT * floor + HOLD_DOUBT * hold + LEVEL_DOUBT * Math.abs(level - usual);
    return Math.log1p(between(costs[below]!, costs[above]!)) + price * Math.max(0, share - aim) + doubt;
  }

  let [best, least] = [{ level: usual, hold: 0, floor: 0 }, Infinity];
  for (let hold = 0; hold < holdsMs.length; hold++) {
    for (let floor = 0; floor < FLOORS.length; floor++) {
      for (let level = 0; level <= levels - 1; level += 0.25) {
        const loss = lossOf({ level, hold, floor });
        if (loss < least) [best, least] = [{ level, hold, floor }, loss];
      }
    }
  }
  return best;
}
