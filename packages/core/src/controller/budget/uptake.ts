/** How well a workload takes up what it is allowed, by one count: the replicas that are ordered, or that are ready. */
export interface Uptake {
  /** The highest that the count has been in this wait. */
  readonly best: number;
  /** How long more has been awaited, and has not come. */
  readonly waitedMs: number;
  /** The most that it may claim from others. */
  readonly ceiling: number;
  /** What the ceiling rises by when the count reaches it. */
  readonly stride: number;
  readonly hasStalled: boolean;
}

/** That count at one tick. */
export interface Progress {
  readonly count: number;
  readonly wanted: number;
  /** The backend's step. */
  readonly step: number;
  /** Whether it should be rising. */
  readonly isAwaited: boolean;
  /** The replicas that can still be counted on after such a wait. `Infinity` while it is too soon to say. */
  readonly usableAfter: (waitedMs: number) => number;
}

export const UNTRIED: Uptake = { best: 0, waitedMs: 0, ceiling: Infinity, stride: Infinity, hasStalled: false };

/**
 * A workload that stalls claims what it can use and one step more. That step stays its own, so trying again takes
 * nothing from anyone, and when it comes the whole claim is back. After a second stall the claim returns in doubling
 * strides, or a trickle of capacity would move the same GPUs to and fro.
 */
export function followUptake(before: Uptake, progress: Progress, elapsedMs: number): Uptake {
  const { count, wanted, step, isAwaited, usableAfter } = progress;
  if (count >= wanted) return { ...UNTRIED, best: count };
  if (count >= before.ceiling) {
    return { ...before, best: count, waitedMs: 0, ceiling: count + before.stride, stride: 2 * before.stride };
  }
  if (!isAwaited || count > before.best) return { ...before, best: count, waitedMs: 0 };

  const waitedMs = before.waitedMs + elapsedMs;
  const ceiling = usableAfter(waitedMs) + step;
  if (ceiling >= before.ceiling) return { ...before, waitedMs };
  return { best: before.best, waitedMs, ceiling, stride: before.hasStalled ? step : Infinity, hasStalled: true };
}
