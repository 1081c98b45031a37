import { MOST_REPLICAS } from '../options/schema.js';
import { SECOND_MS } from '../time/duration.js';

/** One policy of an HPA's `behavior`. */
export interface HpaPolicy {
  /** Whether `value` counts replicas, or a percentage of them. */
  type: 'Pods' | 'Percent';
  /** The largest change within the period. */
  value: number;
  /** The length of that period. */
  periodSeconds: number;
}

/** One direction of an HPA's `behavior`, with Kubernetes' names and defaults. */
export interface HpaRules {
  /** How long a proposal must stand before it is followed. Default: 0 up, and 300 down. */
  stabilizationWindowSeconds?: number;
  /** Whether the policy that allows the most change counts, or the least, or none is allowed. Default `Max`. */
  selectPolicy?: 'Max' | 'Min' | 'Disabled';
  /** Default, each in 15 seconds: up by 4 replicas or 100%, and down by 100%. */
  policies?: readonly HpaPolicy[];
}

/** An HPA on one external metric with an `AverageValue` target. */
export interface HpaSpec {
  /** The demand for each replica that it aims at. */
  averageValue: number;
  /** The fewest replicas. Default 1. */
  minReplicas?: number;
  /** The most replicas. Default: no limit. */
  maxReplicas?: number;
  /** The rules for `scaleUp` and `scaleDown`. As in Kubernetes, an empty block scales differently from none. */
  behavior?: { scaleUp?: HpaRules; scaleDown?: HpaRules };
}

export const HPA_SYNC_MS = 15 * SECOND_MS;
const TOLERANCE = 0.1;
const DOUBLING: HpaPolicy = { type: 'Percent', value: 100, periodSeconds: 15 };
const UP: Required<HpaRules> = {
  stabilizationWindowSeconds: 0,
  selectPolicy: 'Max',
  policies: [{ type: 'Pods', value: 4, periodSeconds: 15 }, DOUBLING],
};
const DOWN: Required<HpaRules> = { stabilizationWindowSeconds: 300, selectPolicy: 'Max', policies: [DOUBLING] };

interface Entry {
  time: number;
  count: number;
}

/** Kubernetes' HPA controller: its tolerance, stabilisation windows and rate limits. */
export class HpaController {
  private readonly up: Required<HpaRules>;
  private readonly down: Required<HpaRules>;
  private readonly memoryMs: number;
  private readonly proposals: Entry[] = [];
  private readonly changes: Entry[] = [];

  constructor(private readonly spec: HpaSpec) {
    this.up = { ...UP, ...spec.behavior?.scaleUp };
    this.down = { ...DOWN, ...spec.behavior?.scaleDown };
    const spans = [this.up, this.down].flatMap((rules) => [
      rules.stabilizationWindowSeconds,
      ...rules.policies.map(({ periodSeconds }) => periodSeconds),
    ]);
    this.memoryMs = Math.max(...spans) * SECOND_MS;
  }

  /** One sync: the count that follows `current`, given the metric's `total`, which is NaN if it failed. */
  sync(now: number, current: number, total: number, minReplicas = this.spec.minReplicas ?? 1): number {
    const { averageValue, behavior, maxReplicas = MOST_REPLICAS } = this.spec;
    const bounded = (count: number): number => Math.min(maxReplicas, Math.max(minReplicas, count));
    if (this.proposals.length === 0) this.proposals.push({ time: now, count: current });
    if (current === 0 && minReplicas > 0) return 0;
    if (bounded(current) !== current || Number.isNaN(total)) return bounded(current);

    const isClose = Math.abs(1 - total / (averageValue * current)) <= TOLERANCE;
    const proposal = isClose ? current : Math.ceil(total / averageValue - 1e-9);
    forgetUpTo(now - this.memoryMs, this.proposals);
    forgetUpTo(now - this.memoryMs, this.changes);
    const highest = this.extreme(Math.max, proposal, now, this.down);
    const lowest = behavior ? this.extreme(Math.min, proposal, now, this.up) : highest;
    // Of equal proposals in a row, the newest outlasts the others in every window.
    const newest = this.proposals.at(-1);
    if (newest?.count === proposal) newest.time = now;
    else this.proposals.push({ time: now, count: proposal });

    const wanted = Math.min(highest, Math.max(lowest, current));
    const next = bounded(
      behavior ? this.rateLimited(now, current, wanted) : Math.min(wanted, Math.max(2 * current, 4)),
    );
    if (next !== current) this.changes.push({ time: now, count: next - current });
    return next;
  }

  private extreme(pick: (a: number, b: number) => number, proposal: number, now: number, rules: Required<HpaRules>) {
    const since = now - rules.stabilizationWindowSeconds * SECOND_MS;
    let result = proposal;
    for (let i = this.proposals.length - 1; i >= 0 && this.proposals[i]!.time > since; i--) {
      result = pick(result, this.proposals[i]!.count);
    }
    return result;
  }

  private rateLimited(now: number, current: number, wanted: number): number {
    const sign = Math.sign(wanted - current);
    const { selectPolicy, policies } = sign > 0 ? this.up : this.down;
    if (sign === 0 || selectPolicy === 'Disabled') return current;
    const allowed = policies.map(({ type, value, periodSeconds }) => {
      const recent = this.changes.filter(({ time }) => time > now - periodSeconds * SECOND_MS);
      const start = recent.reduce((count, change) => count - change.count, current);
      const scaled = start * (1 + (sign * value) / 100);
      const limit = type === 'Pods' ? start + sign * value : sign > 0 ? Math.ceil(scaled) : Math.trunc(scaled);
      return Math.max(0, sign * (limit - current));
    });
    const most = selectPolicy === 'Max' ? Math.max(...allowed) : Math.min(...allowed);
    return current + sign * Math.min(most, Math.abs(wanted - current));
  }
}

function forgetUpTo(time: number, entries: Entry[]): void {
  while (entries.length > 0 && entries[0]!.time <= time) entries.shift();
}
