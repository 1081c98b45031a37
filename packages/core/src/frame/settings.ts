/** How much room a plan leaves, and for how long. They are the options' or, with a `goal`, what it has found. */
export interface Settings {
  /**
   * What a goal finds in place of `quantile`: how far above the median to order, in spreads. One spread is from the
   * median to the 0.95 quantile, measured in square roots, where noise depends least on the level. Replicas are kept at a
   * quarter of a spread more, unless `releaseQuantile` is given.
   */
  readonly margin?: number;
  /** @internal The past day's mean spread, in square roots of replicas. It tempers a margin that is negative or above 1.25. */
  readonly usualSpread?: number;
  /** Replicas are ordered for this quantile of the forecast. Absent where there is a `margin`. */
  readonly quantile?: number;
  /** Replicas are kept while this quantile needs them. */
  readonly releaseQuantile?: number;
  /** The share of capacity that the median forecast may fill. Absent if only the margin counts. */
  readonly targetUtilization?: number;
  /** How long a replica must be unneeded before it goes, in milliseconds. */
  readonly releaseAfterMs: number;
  /** The replicas that a goal keeps whatever the forecast, or 0. */
  readonly floor: number;
}

/** How a workload stands with its goal. */
export interface GoalStatus {
  /** The share of demand that may go unserved: 0.01 for `1%`. */
  readonly share: number;
  /** The share that went unserved lately. What happened two days ago counts half. */
  readonly missed: number;
  /** Present while the goal is being missed: `spikes`, `incurable`, or the name of what kept the replicas from being there. */
  readonly cause?: string;
  /** The settings in force. */
  readonly settings: Settings;
}
