import type { LatencyKind, LatencyLimits } from '../../contracts/servers.js';
import type { Outcomes } from './meter.js';

/** Why a request missed: the limit that it passed, or that it gave up or was turned away. It may pass several. */
export type MissCause = LatencyKind | 'gaveUp';

export const mapCauses = <Value>(valueOf: (cause: MissCause) => Value): Record<MissCause, Value> => ({
  firstToken: valueOf('firstToken'),
  perToken: valueOf('perToken'),
  latency: valueOf('latency'),
  gaveUp: valueOf('gaveUp'),
});

/** Judges each simulated request against limits, under the step that it arrived in. */
export class Misses implements Outcomes {
  private readonly judged: Float64Array;
  private readonly missed: Float64Array;
  private readonly by: Record<MissCause, Float64Array>;
  private readonly limits: Required<LatencyLimits>;

  constructor(steps: number, { firstToken = Infinity, perToken = Infinity, latency = Infinity }: LatencyLimits) {
    this.judged = new Float64Array(steps);
    this.missed = new Float64Array(steps);
    this.by = mapCauses(() => new Float64Array(steps));
    this.limits = { firstToken, perToken, latency };
  }

  add(step: number, weight: number, firstTokenMs: number, perTokenMs: number, latencyMs: number): void {
    if (step < 0) return;
    const { limits, by } = this;
    this.judged[step]! += weight;
    if (latencyMs === Infinity) by.gaveUp[step]! += weight;
    else if (firstTokenMs <= limits.firstToken && perTokenMs <= limits.perToken && latencyMs <= limits.latency) return;
    else {
      if (firstTokenMs > limits.firstToken) by.firstToken[step]! += weight;
      if (perTokenMs > limits.perToken) by.perToken[step]! += weight;
      if (latencyMs > limits.latency) by.latency[step]! += weight;
    }
    this.missed[step]! += weight;
  }

  /** How many of each step's `requests` missed, for one cause or for any. */
  among(requests: Float64Array, cause?: MissCause): Float64Array {
    const missed = cause ? this.by[cause] : this.missed;
    const counts = new Float64Array(requests.length);
    // A step with too few requests to simulate one is stood for by the next that is.
    for (let step = requests.length - 1, share = 0; step >= 0; step--) {
      if (this.judged[step]! > 0) share = missed[step]! / this.judged[step]!;
      counts[step] = share * requests[step]!;
    }
    return counts;
  }
}
