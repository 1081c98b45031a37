/** What one workload asks of a budget, in replicas. */
export interface BudgetClaim {
  /** Higher goes first. */
  readonly priority: number;
  /** The GPUs that one replica counts for. */
  readonly gpusPerReplica: number;
  /** What it gets before any priority counts. */
  readonly least: number;
  /** What its plan asks for. */
  readonly wanted: number;
  /** What it has. Beyond `wanted`, it may keep what nobody wants. */
  readonly held: number;
  /** What it serves. Claims of one priority with the same one are cut in proportion. Default: a demand of its own. */
  readonly demand?: string | object;
}

/** A claim, and what it has been given so far. */
export interface Share {
  readonly claim: BudgetClaim;
  replicas: number;
}

/** Shares of a card do not add up exactly. */
export const EPSILON = 1e-9;

/** The GPUs of some shares, or of another count for each. */
export const gpusIn = (shares: readonly Share[], count = (share: Share): number => share.replicas): number =>
  shares.reduce((sum, share) => sum + count(share) * share.claim.gpusPerReplica, 0);
