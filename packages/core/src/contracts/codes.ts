// The codes of core's notices, each with its levels. docs/reference/codes.md is written from these, and
// `npm run reference` fails on a notice of ours that has no entry. A plugin's codes are free.

/**
 * Signals
 *
 * @see docs/guides/guardrails.md
 */
interface Signals {
  /** A source's past was loaded, for the predictor to learn from. */
  'history-loaded': 'info';
  /**
   * A source's past could not be loaded, and is asked for again. Or a goal ran out of time to play it, and learns the
   * rest live.
   */
  'history-failed': 'error';
  /** A read threw or timed out, so that demand is missing. */
  'source-failed': 'error';
  /** A source has no fresh value. While a demand is missing, the count does not fall. */
  'signal-missing': 'warning';
  /** A source that was missing has a value again. */
  'signal-restored': 'info';
  /** A value is a lower bound, as when some scrapes fail. It can raise the count, and does not lower it. */
  'signal-partial': 'warning';
  /** A value is far above all before it, and is followed only if the next confirm it. */
  'signal-wild': 'warning';
  /** A value is far below what is usual, and is followed slowly. */
  'signal-collapsed': 'warning';
  /**
   * The source gives a running total, so the count is held. Take its `rate`. `prescale check` warns where it only
   * suspects one.
   */
  'signal-counter': 'error' | 'warning';
  /** A source is no longer partial, wild, collapsed or a counter. */
  'signal-believed': 'info';
  /** The demand has changed its scale, as when its unit changes. It is `info` when the old scale returns. */
  'signal-rescaled': 'warning' | 'info';
  /** A utilisation is at 100%, so the true demand may be far higher. */
  'signal-saturated': 'warning';
  /** A gauge seems unable to reach its target. Lower `capacityPerReplica`. */
  'signal-capped': 'warning';
  /** More replicas did not lower a utilisation. Scale on arrivals or concurrency. */
  'signal-unresponsive': 'warning';
  /** There are no replicas, and only they export the demand. Measure it at a gateway or queue, or keep one replica. */
  'cannot-wake': 'warning';
}

/**
 * Forecasts
 *
 * @see docs/guides/forecasting.md
 */
interface Forecasts {
  /** The last value stands in for the predictor, as it has too little history. */
  'predictor-warming-up': 'info';
  /** The last value stands in for the predictor, as it is not shown an ignored calendar event. */
  'predictor-paused': 'info';
  /** The last value stands in for the predictor, as it has done clearly worse than the last value. */
  'predictor-inaccurate': 'warning';
  /** The last value stands in for the predictor, as it threw or gave nonsense. */
  'predictor-failed': 'error';
  /** The predictor is in use. */
  'predictor-ready': 'info';
  /** One member of `auto` failed, and sits out. */
  'member-failed': 'warning';
  /** Demand is far above its forecast, and is followed at the burst rate. */
  'burst-started': 'warning';
  /** Demand is back under the quantile. */
  'burst-ended': 'info';
  /** A calendar event began. */
  'event-started': 'info';
  /** A calendar event ended. */
  'event-ended': 'info';
}

/** Capacity */
interface Capacity {
  /** The backend took a new count. */
  scaled: 'info';
  /** Another mode is in force. */
  'mode-changed': 'info';
  /** The capacity could not be read, so nothing is written. */
  'backend-failed': 'error';
  /** The replicas' loads could not be read or marked. The count falls all the same. */
  'idlest-unmarked': 'warning';
  /** A write failed. A later tick decides afresh. */
  'write-failed': 'error';
  /** Replicas that were ordered are not coming: a stockout, a quota, or no node to fit them. */
  shortfall: 'warning';
  /**
   * The target grows in steps that are larger than the maximum. Raise the maximum. `prescale check` gives it as a
   * warning.
   */
  'max-below-step': 'error' | 'warning';
  /** One backend of a `spill` does not deliver, and is passed over. */
  spilled: 'warning';
  /** One backend of a `spill` cannot be read. */
  'spill-unreachable': 'warning';
  /** A move, a trial or the cover for a loss waits for room under the maximum or a budget. */
  'spill-no-room': 'warning';
  /** With `lead: auto`, there is a new measured lead. */
  'lead-learned': 'info';
  /** Starts take longer than the stated lead. Raise it, or use `auto`. */
  'lead-too-short': 'warning';
  /** The backend cannot see what is ready, so `auto` learns nothing. State the lead. */
  'lead-not-measured': 'warning';
}

/**
 * Goals and objectives
 *
 * @see docs/guides/objective.md
 * @see docs/guides/goal.md
 */
interface Objectives {
  /** More demand has gone unserved lately than the goal allows. It says why. */
  'goal-missed': 'warning';
  /** The goal is met again. */
  'goal-met': 'info';
  /** With an objective: what a replica serves, when it is first known or has changed by half. */
  'capacity-learned': 'info';
  /** Requests are waiting, and replicas are ordered to clear them. */
  'queue-building': 'warning';
  /** More requests than the goal allows miss at any load. Loosen the objective, or limit the requests' size. */
  'misses-incurable': 'warning';
  /** Ready replicas give no report, so nothing is learned. It is not said while no replica is ready. */
  'servers-missing': 'warning';
  /** A limit lies far from the bounds of the servers' histogram, so its misses are an estimate. */
  'buckets-coarse': 'warning';
  /** The servers report only the mean of a latency, or nothing of it. */
  'latency-unmeasured': 'warning';
}

/** The loop and the controller */
interface Loops {
  /** A stage threw, or gave a frame or a limit that makes no sense. Capacity is held for that tick. */
  'tick-failed': 'error';
  /** A stage gave no frame. Capacity is held for that tick. */
  'frame-dropped': 'warning';
  /** Your own election, `owns`, threw or gave neither `true` nor `false`. This copy does not act. */
  'ownership-failed': 'error';
  /** The store could not be read, or the snapshot is damaged. A store that cannot be reached is tried at every tick. */
  'restore-failed': 'error';
  /** The store could not be written, so the last snapshot stays. Or two autoscalers without a `name` share it. */
  'save-failed': 'error';
  /** A snapshot could not be restored, or is from a newer prescale. It is kept, and not overwritten. */
  'snapshot-set-aside': 'warning';
  /** A budget keeps a workload from what it wants. */
  'budget-reached': 'warning';
  /** Something else, such as an HPA, runs more than the budget. */
  'budget-exceeded': 'warning';
  /** A workload cannot use its part of a budget, which goes to the others. */
  'budget-unused': 'warning';
  /** A pool's nodes could not be read, so it does not shrink. */
  'survey-failed': 'error';
  /** What a replica asks of a node could not be read. Its last shape stands. */
  'shape-failed': 'error';
  /** A node with a failed card was removed. */
  'node-retired': 'info';
  /** An update removed a workload or pool. Its capacity stays as it is. */
  'loop-removed': 'warning';
  /** An event could not be copied to the target, as a Kubernetes Event. */
  'event-not-recorded': 'warning';
  /** `prescale release` is done with a workload or pool. */
  'handed-back': 'info';
  /**
   * `prescale release` could not hand a workload or pool back, or lift a hold. It is a warning for what is paused or
   * unlisted.
   */
  'not-handed-back': 'error' | 'warning';
}

export type CoreCodes = Signals & Forecasts & Capacity & Objectives & Loops;

/** Those of `Codes` that may have this level. */
export type CodeAt<Codes, Level> = keyof { [Code in keyof Codes as Level extends Codes[Code] ? Code : never]: Level };

export type CoreCode<Level> = CodeAt<CoreCodes, Level>;
