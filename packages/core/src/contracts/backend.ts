import type { Context, LoopEvent, Notice } from './context.js';
import type { Mode } from './mode.js';
import type { Labels, ReplicaShape, Resources } from './packer.js';
import type { ReplicaLoads } from './source.js';
import type { TierCapacity, Tiers } from './tiers.js';

/** Capacity that was ordered and is not coming. */
export interface Shortfall {
  /** How many replicas or nodes. */
  readonly count: number;
  /**
   * The provider has no machines, the quota is used up, or they are stuck for a cause that would follow them elsewhere.
   */
  readonly reason: 'stockout' | 'quota' | 'unschedulable';
  /** The system's own words, without secrets. */
  readonly message: string;
}

/** What a backend has now, in whole replicas or nodes. */
export interface Capacity {
  /** The number that we control. Under another autoscaler, its floor. */
  readonly requested: number;
  /** What the system is pursuing, which another autoscaler may hold above `requested`. */
  readonly desired: number;
  /** Whether `requested` is a floor under another autoscaler. Default: true once `desired` has been seen above it. */
  readonly isFloor?: boolean;
  /** What that autoscaler would do with no floor, if it says. Only the ledger uses it. */
  readonly autoscaler?: {
    /** The replicas that its metrics ask for. May be a fraction. */
    readonly asks: number;
    /** How long it holds a count before it scales down, in milliseconds. */
    readonly holdMs: number;
  };
  /** Able to serve. */
  readonly ready: number;
  /** True if the backend cannot see what serves, so that `ready` is a guess. No start is then timed. */
  readonly readyIsAssumed?: boolean;
  /** Ordered, and not yet able to serve. */
  readonly starting: number;
  /** The least that the backend accepts. Default 0. */
  readonly min?: number;
  /** The most that the backend accepts. Default: no limit. */
  readonly max?: number;
  /** The backend accepts only multiples of this, such as one node in each zone. Default 1. */
  readonly step?: number;
  /** What was ordered and is not coming, if anything. */
  readonly shortfall?: Shortfall;
  /** How many were taken away while they ran, and are not yet replaced. A goal keeps headroom for such losses. */
  readonly lost?: number;
  /** For pods: how many have no node yet. */
  readonly unscheduled?: number;
  /** A mode that the target itself asks for, as by an annotation. It can only restrain the loop. */
  readonly mode?: Mode;
  /**
   * What `requested` was before another writer undid it. The loop decides as if that stood, and so restores it.
   *
   * That is done in one step, outside `scaleUpPerMinute`. The wait between two restores doubles up to 3 minutes.
   */
  readonly reverted?: number;
  /** Asks for a call of `scaleTo` even if the count is to stay, as the backend has something to rearrange. */
  readonly unsettled?: boolean;
  /** For a backend that orders more than `requested` for a time, as in a move. The loop's limits bound that too. */
  readonly extra?: {
    /** How many more are on order now. */
    readonly ordered: number;
    /** How many more it would have on order if there were room. */
    readonly wanted: number;
  };
  /** For a backend with `tiers`: what each has. */
  readonly tiers?: readonly TierCapacity[];
}

/** Something that can be scaled. */
export interface Backend {
  /** Reads the present capacity. Never writes. */
  observe(context: Context): Promise<Capacity>;
  /**
   * Sets `requested` to `count`. Absolute, so safe to repeat. Resolves once the order is accepted, not once it is
   * ready. `accepted` is the new `requested`, which differs from `count` where the backend moves in steps.
   */
  scaleTo(count: number, context: Context): Promise<{ accepted: number }>;
  /** Arranges that the `count` idlest replicas are the next to go. Called just before `scaleTo` lets them go. */
  markIdlest?(count: number, loads: ReplicaLoads, context: Context): Promise<void>;
  /**
   * Hands control back. Called on every tick in mode `off`, never on a mere stop: it may go one step a call, and
   * writes nothing once it is done.
   */
  release?(context: Context): Promise<void>;
  /**
   * Withdraws the orders in `shortfall`, and no others, so that they cannot arrive later and be billed. `requested`
   * falls by as many.
   */
  cancelShortfall?(context: Context): Promise<void>;
  /** For a backend of pods: what one replica asks of its nodes. A pool needs it. Never writes. */
  replicaShape?(context: Context): Promise<ReplicaShape>;
  /** For a backend of nodes: the labels that mark them in the cluster. */
  readonly nodeLabels?: Labels;
  /** For a backend over several that have prices, as `spill` is. */
  readonly tiers?: Tiers;
  /**
   * For a backend that has another autoscaler bring its nodes: the room that it asks for with each. Idle nodes of other
   * sizes are then no part of its count.
   */
  readonly nodeResources?: Resources;
  /**
   * For a backend of machines: removes those of these names that it has and that are idle, so that it has as many
   * fewer. Safe to repeat, as the removal may take several calls.
   */
  removeHosts?(names: readonly string[], context: Context): Promise<void>;
  /** Shows an event where the target's owners look. A controller calls it in the background, without repeats. */
  recordEvent?(event: LoopEvent, context: Context): Promise<void>;
  /**
   * Finds out, changing nothing, what its calls would run into, each with its remedy. An `error` would stop it from
   * scaling, a `warning` would not, and `info` says what it could not find out.
   */
  check?(context: Context): Promise<readonly Notice[]>;
  /** True if it writes only to this process, so that every copy of a controller runs its workload. */
  readonly perCopy?: boolean;
}

/** Knows which machines have work running, so that a backend removes only the others. */
export interface BusyHosts {
  /** Their names. A domain after a name is ignored. It rejects if it cannot tell, and then nothing is removed. */
  busyHosts(context: Context): Promise<readonly string[]>;
}
