import { HOUR_MS } from '../time/duration.js';
import type { Trace } from './trace.js';
import { Workers, type WorkerTerms } from './workers.js';

/** The tasks of a trace, and the terms on which every scaler is run against them. */
export interface QueueSetup extends WorkerTerms {
  /** The rate of arrivals, in tasks a second, that the tasks were drawn from. */
  readonly trace: Trace;
  /** The fewest workers, which are there from the start. */
  readonly minReplicas: number;
  /** The most workers. */
  readonly maxReplicas: number;
  /** The opening stretch that is decided but not scored, in milliseconds. */
  readonly warmupMs: number;
}

/** From a task's arrival until the start of the run that was not killed, or until the end if it still waits. */
export interface QueueWaits {
  /** The mean, in milliseconds. */
  readonly meanMs: number;
  /** The median, in milliseconds. */
  readonly medianMs: number;
  /** The 95th percentile, in milliseconds. */
  readonly p95Ms: number;
  /** The longest, in milliseconds. */
  readonly maxMs: number;
}

/** What a scaler cost and how long tasks waited, after the warm-up. */
export interface QueueScore {
  /** The tasks that arrived. With none, the waits are NaN. */
  readonly tasks: number;
  /** How long those tasks waited. */
  readonly waits: QueueWaits;
  /** A worker is billed from its order until its removal, starting or not. */
  readonly workerHours: number;
  /** Runs that a removal cut short. Such a task starts again from the beginning. */
  readonly killed: number;
  /** Tasks still waiting at the end. */
  readonly unstarted: number;
}

/** A scaler's run on a queue. Each series holds the state at the start of each step, once the scaler has acted. */
export interface QueueRun {
  /** Workers that are billed, starting or not. */
  readonly workers: Int32Array;
  /** Workers that can take tasks. */
  readonly ready: Int32Array;
  /** Tasks that are running. */
  readonly running: Int32Array;
  /** Tasks that are waiting. */
  readonly waiting: Int32Array;
  /** The cost and the waits. */
  readonly score: QueueScore;
}

/** Runs a setup's queue for a scaler, and keeps the books. */
export class QueueRecorder {
  readonly workers: Workers;
  private readonly series: Omit<QueueRun, 'score'>;
  private readonly scoredFrom: number;
  private billedMs = 0;

  constructor(readonly setup: QueueSetup) {
    const { start, values } = setup.trace;
    const series = (): Int32Array => new Int32Array(values.length);
    this.series = { workers: series(), ready: series(), running: series(), waiting: series() };
    this.workers = new Workers(setup, setup.minReplicas, start);
    this.scoredFrom = start + setup.warmupMs;
  }

  advanceTo(time: number): void {
    this.billedMs += this.workers.requested * Math.max(0, time - Math.max(this.workers.now, this.scoredFrom));
    this.workers.advanceTo(time);
  }

  record(step: number): void {
    const { series, workers } = this;
    series.workers[step] = workers.requested;
    series.ready[step] = workers.ready;
    series.running[step] = workers.running;
    series.waiting[step] = workers.waiting;
  }

  /** Runs to the end of the trace. */
  finish(): QueueRun {
    const { setup, workers, scoredFrom } = this;
    const end = setup.trace.start + setup.trace.values.length * setup.trace.stepMs;
    this.advanceTo(end);
    const waits = setup.tasks.flatMap(({ arrivesAt }, task) => {
      const startedAt = workers.startedAt[task]!;
      return arrivesAt < scoredFrom ? [] : [(Number.isNaN(startedAt) ? end : startedAt) - arrivesAt];
    });
    const score = {
      tasks: waits.length,
      waits: summarize(Float64Array.from(waits).sort()),
      workerHours: this.billedMs / HOUR_MS,
      killed: workers.kills.filter((time) => time >= scoredFrom).length,
      unstarted: workers.waiting,
    };
    return { ...this.series, score };
  }
}

function summarize(sorted: Float64Array): QueueWaits {
  const at = (quantile: number): number => sorted[Math.ceil(quantile * sorted.length) - 1] ?? NaN;
  const meanMs = sorted.reduce((sum, wait) => sum + wait, 0) / sorted.length;
  return { meanMs, medianMs: at(0.5), p95Ms: at(0.95), maxMs: at(1) };
}
