/**
 * Where each feature sits in a row. All are in the unit of the root of demand, and most are distances from `base`,
 * so a linear forecast on them does not depend on the metric's unit. One that is unknown is 0.
 */
export const Feature = {
  last: 0,
  /** A tenth of `base`. */
  size: 1,
  /** Moving averages with half-lives of 5, 15, 45, 180 and 720 minutes. */
  levels: 2,
  /** The highest of the last 10, 60 and 240 minutes. */
  peaks: 7,
  /** The lowest of the last 10 and 60 minutes. */
  troughs: 10,

  // From here on they depend on the horizon.
  /** Mean absolute changes over the horizon, with half-lives of 10, 60 and 720 minutes. */
  volatilities: 12,
  /** The usual change between these two minutes of the hour. */
  hourly: 15,
  /** The same time on earlier days, smoothed over 5 minutes: see `Seasonal`. */
  narrow: 16,
  /** The same, smoothed over half an hour. */
  wide: 23,
  count: 30,
} as const;

/** The features of one smoothing. A rise is from the present time of day to the target's; a gap is from `base`. */
export const Seasonal = {
  yesterdayRise: 0,
  lastWeekRise: 1,
  medianRise: 2,
  /** The mean, weighted to the days that have gone most like today. */
  similarRise: 3,
  highestRise: 4,
  medianGap: 5,
  /** To the highest of the days, or 0 if that is below. */
  highestGap: 6,
  count: 7,
} as const;
