import type { LatencyLimits, ServerReport } from '../../contracts/servers.js';
import { MINUTE_MS } from '../../time/duration.js';
import { engineAt } from './engine.js';
import { Meter, type Outcomes } from './meter.js';
import { Servers } from './servers.js';
import { type FilledTrace, fillTrace } from './serving-trace.js';
import type { ServingSetup } from './setup.js';
import { type Slice, Traffic } from './traffic.js';

/** Minutes at the first rate before the trace begins, so that the first report is not of servers that were empty. */
const RUN_UP_MINUTES = 3;

/** Plays a trace's requests on model servers, a step at a time, with whatever replicas it is told of. */
export class ServingPlayer {
  /** One for each step that has been played, or none in a gap. */
  readonly reports: (ServerReport | undefined)[] = [];
  /** Those that arrived in each step. */
  readonly requests: Float64Array;
  private readonly traffic: Traffic;
  private readonly meter: Meter;
  private readonly servers: Servers;
  private readonly filled: FilledTrace;
  private ready = 0;

  constructor(
    readonly terms: Omit<ServingSetup, 'objective' | 'leadMs'>,
    limits: LatencyLimits,
    outcomes: Outcomes,
  ) {
    const { trace, engine, bounds = {}, seed = 1, twins = false, patienceMs = MINUTE_MS } = terms;
    this.filled = fillTrace(trace);
    this.traffic = new Traffic(trace, this.filled, engine.role, seed);
    this.meter = new Meter(engine, limits, bounds, outcomes);
    this.servers = new Servers(this.traffic, patienceMs, twins, this.meter);
    this.requests = new Float64Array(trace.values.length);
  }

  /** The requests a second of a step. In a gap they go on as they were. */
  rateAt(step: number): number {
    return this.filled.rate[step]!;
  }

  /** Plays the next step. `readyAt` is asked at its start, and each minute after, in epoch milliseconds. */
  playStep(readyAt: (time: number) => number): ServerReport | undefined {
    const { start, stepMs, values } = this.terms.trace;
    const step = this.reports.length;
    const begins = (step - 1) * stepMs;
    if (step === 0) this.runUp(begins, readyAt(start + begins));

    let arrived = 0;
    for (let from = begins; from < begins + stepMs; from += MINUTE_MS) {
      const slice = { step, from, to: Math.min(begins + stepMs, from + MINUTE_MS) };
      arrived += this.play(slice, this.traffic.count(slice), readyAt(start + from));
    }
    const report = this.meter.take(start + step * stepMs);
    const isGap = Number.isNaN(values[step]);
    this.requests[step] = isGap ? 0 : arrived;
    this.reports.push(isGap ? undefined : report);
    return this.reports[step];
  }

  /** Lets the requests that are left finish or give up, so that each is judged. */
  drain(): void {
    const { stepMs } = this.terms.trace;
    for (let from = (this.reports.length - 1) * stepMs; !this.servers.isEmpty; from += MINUTE_MS)
      this.play({ step: -1, from, to: from + MINUTE_MS }, 0, this.ready);
  }

  private runUp(until: number, ready: number): void {
    for (let from = until - RUN_UP_MINUTES * MINUTE_MS; from < until; from += MINUTE_MS) {
      const slice = { step: -1, from, to: from + MINUTE_MS };
      this.play(slice, this.traffic.count(slice), ready);
    }
    this.meter.take(until);
  }

  private play(slice: Slice, arrivals: number, ready: number): number {
    const { engine, releases = [], trace } = this.terms;
    this.ready = ready;
    this.meter.offered(slice.to - slice.from, ready, arrivals);
    this.servers.serve(slice, arrivals, ready, engineAt(engine, releases, trace.start + slice.from));
    return arrivals;
  }
}
