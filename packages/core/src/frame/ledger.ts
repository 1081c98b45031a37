/** What one side of an account has used and missed. */
export interface AccountSide {
  /** Replicas times `gpusPerReplica`, billed while they boot. */
  readonly gpuHours: number;
  /** Where the backend has tiers: what they cost at their prices, with all that is reserved. */
  readonly cost?: number;
  /** How much of the account's `demand` was missed. Absent where misses cannot be known. */
  readonly missed?: number;
}

/** A workload with prescale and without it, over the same time. */
export interface Account {
  /** When it was opened, in epoch milliseconds. */
  readonly since: number;
  /** The time that it covers, in milliseconds. What was not observed counts for neither side. */
  readonly countedMs: number;
  /** Under an objective, the requests. Otherwise the demand in replica-seconds. Absent where misses cannot be known. */
  readonly demand?: number;
  /** With prescale active. In the shadow account, this is on paper. */
  readonly withPrescale: AccountSide;
  /** Without prescale. In the active account, this is on paper. */
  readonly without: AccountSide;
}

/** What runs without prescale, as the paper fleet plays it. */
export type Baseline =
  | {
      /** Nothing else scales the target. */
      readonly kind: 'fixed';
      /** The count that prescale found, at which it would have stayed. */
      readonly replicas: number;
      /** Where the backend has tiers: how many it found in each, by name. */
      readonly tiers?: Readonly<Record<string, number>>;
    }
  | {
      /** The autoscaler whose floor prescale sets, played as an HPA. */
      readonly kind: 'autoscaler';
      /** Its own minimum. */
      readonly minReplicas: number;
      /** The share of a replica's capacity that it aims at. */
      readonly target: number;
      /** Whether that is `read` from the backend, `inferred` from what it has run above the floor, or `assumed`. */
      readonly source: 'read' | 'inferred' | 'assumed';
    };

/**
 * What prescale has saved a workload, or would have.
 *
 * Nothing is counted in `paused` or `off`, and a backlog or a utilisation has only GPU-hours. Both accounts start again
 * if the workload gains or loses its objective or tiers. A simulated fleet is in the cheapest tiers, and loses no spot.
 * A `keda` backend needs its `namespace` and `name` to see what runs.
 */
export interface Ledger {
  /** The time in shadow mode, if there has been any. */
  readonly shadow?: Account;
  /** The time in active mode, if there has been any. */
  readonly active?: Account;
  /** What a miss is: demand above what the ready replicas serve, or a request that misses the objective. */
  readonly misses: 'unserved' | 'objective' | 'unknown';
  /** What would run without prescale. */
  readonly baseline: Baseline;
  /** How long a replica on paper takes to boot, in milliseconds: what has been measured, or else the lead. */
  readonly bootMs: number;
}
