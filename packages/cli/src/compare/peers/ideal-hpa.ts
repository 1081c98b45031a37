import type { CountModel } from './phpa-models.js';
import { RecentMax } from './recent-max.js';
import { roundUp } from './steps.js';

const TOLERANCE = 0.1;

/** An HPA that syncs once a step and has no limit on its rate, as a generous `behavior` block allows. */
export class IdealHpa {
  private readonly proposals: RecentMax;

  /** `window` is the scale-down stabilisation window, in syncs. The forecast of a `model` may raise a proposal. */
  constructor(
    private readonly target: number,
    window: number,
    private readonly model?: CountModel,
  ) {
    this.proposals = new RecentMax(window);
  }

  /** The count that follows `current`, before the minimum and the maximum. It holds within its tolerance, and on NaN. */
  sync(current: number, total: number): number {
    const { target, model } = this;
    let proposal = Math.abs(total / (target * current) - 1) > TOLERANCE ? roundUp(total / target) : current;
    if (Number.isNaN(total)) model?.next(NaN);
    else if (model) proposal = Math.max(proposal, model.next(proposal));
    const highest = this.proposals.push(proposal);
    return Math.max(proposal, Math.min(current, highest));
  }
}
