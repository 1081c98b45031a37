import { RecentMax } from './recent-max.js';
import { roundUp } from './steps.js';

const TOLERANCE = 0.1;

/** What an HPA with an `AverageValue` target asks for. It holds within its tolerance, and when `total` is NaN. */
export function proposalOf(total: number, target: number, current: number): number {
  return Math.abs(total / (target * current) - 1) > TOLERANCE ? roundUp(total / target) : current;
}

/** An HPA that syncs once a step and has no limit on its rate, as a generous `behavior` block allows. */
export class IdealHpa {
  private readonly proposals: RecentMax;

  /** `window` is the scale-down stabilisation window, in syncs. */
  constructor(
    private readonly target: number,
    window: number,
  ) {
    this.proposals = new RecentMax(window);
  }

  /** The count that follows `current`, before the minimum and the maximum. */
  sync(current: number, total: number): number {
    const proposal = proposalOf(total, this.target, current);
    const highest = this.proposals.push(proposal);
    return Math.max(proposal, Math.min(current, highest));
  }
}
