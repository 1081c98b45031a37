import type { LatencyKind, LatencyLimits, ServerReport } from '../../contracts/servers.js';
import { SECOND_MS } from '../../time/duration.js';
import type { Engine } from './engine.js';
import { COARSE_BOUNDS, Histogram } from './histogram.js';
import type { Request, Witness } from './request.js';
import { type HistogramBounds, latenciesOf } from './setup.js';

/** What became of a request. One that gave up has infinite times. */
export interface Outcomes {
  add(step: number, weight: number, firstTokenMs: number, perTokenMs: number, latencyMs: number): void;
}

class Sums {
  ms = 0;
  replicaMs = 0;
  arrived = 0;
  finished = 0;
  aborted = 0;
  input = 0;
  cached = 0;
  output = 0;
  runningMs = 0;
  waitingMs = 0;
  cacheUseMs = 0;
  decodedTokens = 0;
  decodingMs = 0;
}

/** The fleet's metrics. Like a real server's, they know a request's lengths only once it has finished. */
export class Meter implements Witness {
  private sums = new Sums();
  private readonly histograms: Record<LatencyKind, Histogram>;

  constructor(
    private readonly engine: Engine,
    limits: LatencyLimits,
    bounds: HistogramBounds,
    private readonly outcomes: Outcomes,
  ) {
    const of = (kind: LatencyKind): Histogram => new Histogram(bounds[kind] ?? COARSE_BOUNDS[kind], limits[kind]);
    this.histograms = { firstToken: of('firstToken'), perToken: of('perToken'), latency: of('latency') };
  }

  /** Notes a slice: its length, its replicas and the requests that reached them. */
  offered(ms: number, replicas: number, arrived: number): void {
    this.sums.ms += ms;
    this.sums.replicaMs += ms * replicas;
    this.sums.arrived += arrived;
  }

  firstToken({ arrivesAt, weight }: Request, now: number): void {
    this.histograms.firstToken.add(now - arrivesAt, weight);
  }

  finished({ step, arrivesAt, weight, input, cached, output, firstTokenAt }: Request, now: number): void {
    const { sums, histograms } = this;
    sums.finished += weight;
    sums.input += weight * input;
    sums.cached += weight * cached;
    sums.output += weight * output;
    const perTokenMs = output > 1 ? (now - firstTokenAt) / (output - 1) : 0;
    if (output > 1) histograms.perToken.add(perTokenMs, weight);
    histograms.latency.add(now - arrivesAt, weight);
    this.outcomes.add(step, weight, firstTokenAt - arrivesAt, perTokenMs, now - arrivesAt);
  }

  gaveUp({ step, weight }: Request): void {
    this.sums.aborted += weight;
    this.outcomes.add(step, weight, Infinity, Infinity, Infinity);
  }

  decoded(tokens: number, ms: number): void {
    this.sums.decodedTokens += tokens;
    this.sums.decodingMs += ms;
  }

  held(ms: number, running: number, waiting: number, cacheUse: number, replicas: number): void {
    const { sums } = this;
    sums.runningMs += ms * running;
    sums.waitingMs += ms * waiting;
    sums.cacheUseMs += ms * replicas * cacheUse;
  }

  /** What happened since the last call. */
  take(time: number): ServerReport {
    const { sums, engine } = this;
    const { ms, finished, replicaMs } = sums;
    const { streams = true } = engine;
    this.sums = new Sums();
    const report: { -readonly [Key in keyof ServerReport]: ServerReport[Key] } = {
      time,
      replicas: replicaMs / ms,
      arrived: (sums.arrived * SECOND_MS) / ms,
      finished: (finished * SECOND_MS) / ms,
      aborted: (sums.aborted * SECOND_MS) / ms,
      running: sums.runningMs / ms,
      waiting: sums.waitingMs / ms,
    };
    if (streams && finished > 0) {
      report.inputTokens = sums.input / finished;
      report.cachedTokens = sums.cached / finished;
      report.outputTokens = sums.output / finished;
    }
    if (streams && replicaMs > 0) report.cacheUse = Math.min(1, sums.cacheUseMs / replicaMs);
    if (streams && sums.decodedTokens > 0) report.tokenGapMs = sums.decodingMs / sums.decodedTokens;
    for (const kind of latenciesOf(engine)) {
      const latencies = this.histograms[kind].take();
      if (latencies) report[kind] = latencies;
    }
    return report;
  }
}
