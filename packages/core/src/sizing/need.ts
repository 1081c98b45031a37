import type { Settings } from '../frame/settings.js';
import type { Band } from './band.js';

/** A replica is useless while it boots, so keeping one is made this much easier than ordering one. */
const KEEP_MARGIN = 0.25;
/** Beyond this, a spread is drawn half-way to the usual one, so that a wild band is not multiplied. */
const OWN_SPREADS = 1.25;
/** What nobody has seen may go on rising, so it gets up to this many spreads, or this share, whatever the margin. */
const [NOVEL_SPREADS, NOVEL_SHARE] = [3, 0.5];

/** What one demand needs at one time ahead, in fractions of replicas. */
export interface Need {
  /** For the forecast. */
  readonly order: number;
  readonly keep: number;
  /** For the present demand, if that is followed. */
  readonly followed: number;
}

/** The sizing rule: order at a margin above the median, keep at a wider one, and stay within the target. */
export function needFor(band: Band, settings: Settings): Need {
  const { margin, releaseQuantile, targetUtilization } = settings;
  const top = above(band, margin === undefined ? band.toOrder : distanceFor(margin, band, settings));
  const release = above(band, releaseQuantile ? band.toRelease : distanceFor(margin! + KEEP_MARGIN, band, settings));
  const present = band.present / (targetUtilization ?? 1);
  const { median, spread, novelty = 0 } = band;
  const followed = band.followedAs ? present * (1 + novelty * NOVEL_SHARE) : 0;
  const order = Math.max(top, targetUtilization ? median / targetUtilization : 0);
  const novel =
    novelty && Math.min(above(band, novelty * NOVEL_SPREADS * spread), median * (1 + novelty * NOVEL_SHARE));
  // Scaled rather than sized anew, so that keeping stays easier than ordering where the target binds.
  const keep = order > top ? (order * release) / Math.max(top, median) : release;
  return { order: Math.max(order, novel), keep: Math.max(order, novel, keep, present), followed };
}

/** The demand at a distance above the median. */
export const above = ({ median }: Band, distance: number): number => Math.max(0, Math.sqrt(median) + distance) ** 2;

function distanceFor(margin: number, { spread }: Band, { usualSpread = 0 }: Settings): number {
  // A band that is wider than usual says that demand may be far higher, which is no reason to order less.
  if (margin < 0) return margin * Math.min(spread, usualSpread);
  return Math.min(margin, OWN_SPREADS) * spread + Math.max(0, margin - OWN_SPREADS) * Math.sqrt(spread * usualSpread);
}
