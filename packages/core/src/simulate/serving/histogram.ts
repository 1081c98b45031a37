import type { Latencies, LatencyKind } from '../../contracts/servers.js';
import { SECOND_MS } from '../../time/duration.js';

const inMs = (seconds: readonly number[]): number[] => seconds.map((bound) => Math.round(bound * SECOND_MS));

/** What open-source model servers commonly export. */
export const COARSE_BOUNDS: Record<LatencyKind, readonly number[]> = {
  firstToken: inMs([
    0.001, 0.005, 0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 20, 40, 80, 160, 640, 2560,
  ]),
  perToken: inMs([0.01, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 2.5, 5, 7.5, 10, 20, 40, 80]),
  latency: inMs([0.3, 0.5, 0.8, 1, 1.5, 2, 2.5, 5, 10, 15, 20, 30, 40, 50, 60, 120, 240, 480, 960, 1920, 7680]),
};

/** A latency's mean, and its shares within the bounds on either side of a limit. */
export class Histogram {
  private readonly bounds: number[];
  private readonly counts: Float64Array;
  private count = 0;
  private sumMs = 0;

  constructor(bounds: readonly number[], limitMs: number | undefined) {
    const below = Math.max(...bounds.filter((ms) => ms <= limitMs!));
    const above = Math.min(...bounds.filter((ms) => ms >= limitMs!));
    this.bounds = [...new Set([below, above])].filter(Number.isFinite);
    this.counts = new Float64Array(this.bounds.length);
  }

  add(ms: number, weight: number): void {
    this.count += weight;
    this.sumMs += ms * weight;
    for (let i = 0; i < this.bounds.length; i++) if (ms <= this.bounds[i]!) this.counts[i]! += weight;
  }

  /** What was added since the last call, if anything. */
  take(): Latencies | undefined {
    const { count, sumMs } = this;
    if (count === 0) return undefined;
    const within = this.bounds.map((ms, i) => ({ ms, share: this.counts[i]! / count }));
    this.count = this.sumMs = 0;
    this.counts.fill(0);
    return { meanMs: sumMs / count, ...(within.length > 0 && { within }) };
  }
}
