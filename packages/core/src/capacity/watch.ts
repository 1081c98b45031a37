import type { History } from '../contracts/predictor.js';
import type { LatencyLimits, ServerReport } from '../contracts/servers.js';
import type { TimeRange } from '../contracts/source.js';
import { SPAN_MS } from '../history/recording.js';
import { HOUR_MS, MINUTE_MS } from '../time/duration.js';
import { blank, type Knowledge, Learner } from './learner.js';
import { isStreamed, type Mix, presentMix, servedIn } from './mix.js';
import { minutesOf, sizeOf, type Watched } from './replica-fit.js';
import { type SavedSizes, Sizes } from './sizes.js';
import { usableReport } from './usable-report.js';
import { usualPeak } from './usual-peak.js';

/** Whose replicas they are, and what they owe. A part of a workload keeps no sizes, as it has no history to weigh. */
export type Terms = {
  readonly id: string;
  readonly limits: LatencyLimits;
  readonly goal: number;
  readonly isPart?: boolean;
};

export type SavedWatch = {
  id: string;
  limits: LatencyLimits;
  known: Knowledge;
  sizes: SavedSizes;
  time?: number;
  unloaded?: number;
};

/** A pause as short as a restart is not worth a query. */
const UNSEEN_MS = 30 * MINUTE_MS;
const [REPORTS_A_SLICE, SIZES_A_SLICE] = [100, 2000];

/** One demand's learner in a loop's memory, with the sizes of its requests and what is still to be loaded. */
export class CapacityWatch {
  learner: Learner;
  readonly sizes: Sizes;
  retryAt = -Infinity;
  /** Of the newest report that was learned. */
  private time: number | undefined;
  /** From when on reports are to be loaded. */
  private unloaded: number | undefined = -Infinity;
  private peak: { key: string; value: number | undefined } | undefined;

  constructor(
    private readonly terms: Terms,
    stepMs: number,
    saved: SavedWatch | undefined,
  ) {
    const { id, limits, goal } = terms;
    const own = saved?.id === id ? saved : undefined;
    // Misses of another objective say nothing of this one. The servers and the unit of work are still the same.
    const isSame = JSON.stringify(own?.limits) === JSON.stringify(limits);
    const known = isSame ? own!.known : blank(own?.known.fit);
    this.learner = new Learner(limits, goal, known);
    this.sizes = new Sizes(stepMs, own?.sizes);
    if (saved && !own) this.sizes.rewritten();
    if (isSame) [this.time, this.unloaded] = [own!.time, own!.unloaded];
  }

  /** The reports to ask the source for, if any are due. */
  rangeToLoad(now: number): TimeRange | undefined {
    if (now - this.time! > UNSEEN_MS) this.unloaded ??= this.time;
    if (this.unloaded === undefined || now < this.retryAt) return undefined;
    const { stepMs } = this.sizes;
    const to = (Math.floor(now / stepMs) - 1) * stepMs;
    const from = Math.max((Math.floor(this.unloaded / stepMs) + 1) * stepMs, to - SPAN_MS + 2 * stepMs);
    return from > to ? undefined : { from, to, stepMs };
  }

  /** Learns a history, and then sizes its requests by what is known at its end. It yields every few milliseconds. */
  *load(reports: readonly ServerReport[], { from, to }: TimeRange): Generator<void> {
    const { limits, goal } = this.terms;
    const usable = reports.map(usableReport).filter((one): one is ServerReport => 'time' in one && one.time <= to);
    const isFirst = this.unloaded === -Infinity && usable.length > 0 && usable[0]!.time < (this.time ?? Infinity);
    // Apart, so that a load that is cut short leaves no trace. What was learned while it was due is in it again.
    const learner = new Learner(limits, goal, isFirst ? undefined : structuredClone(this.learner.known));
    const seen: [ServerReport, Mix | undefined][] = [];
    let before = isFirst ? undefined : this.time;
    for (const [i, report] of usable.entries()) {
      const { time, replicas = 0 } = report;
      if (time < from || time <= before!) continue;
      if (replicas > 0) learner.learn({ ...report, replicas, minutes: minutesOf(time, before) });
      seen.push([report, learner.known.fit && presentMix(learner.known.fit.mixes)]);
      before = time;
      if (i % REPORTS_A_SLICE === 0) yield;
    }
    const { fit } = learner.known;
    this.unloaded = undefined;
    this.time = Math.max(before ?? to, this.time ?? to);
    if (!fit || (isFirst && !learner.estimate && this.learner.estimate)) return;
    this.learner = learner;
    if (this.terms.isPart) return;
    const asStream = isStreamed(fit.usual.mix);
    for (const [i, [report, tracked]] of seen.entries()) {
      const mix = tracked && isStreamed(tracked) === asStream ? tracked : servedIn(report, asStream)?.mix;
      if (mix) this.sizes.set(report.time, sizeOf(fit, limits, mix));
      if (i % SIZES_A_SLICE === 0) yield;
    }
    if (isFirst && to - (seen[0]?.[0].time ?? to) > HOUR_MS) this.sizes.rewritten();
  }

  /** Learns a live report, unless it has been seen, and gives it with the minutes that it stands for. */
  learn(report: ServerReport, replicas: number): Watched {
    // After a clock has gone back, the newest report is whichever comes.
    const isSeen = report.time <= this.time! && report.time > this.time! - UNSEEN_MS;
    const minutes = isSeen ? 0 : minutesOf(report.time, report.time > this.time! ? this.time : undefined);
    const watched = { ...report, replicas, minutes };
    if (isSeen) return watched;
    this.time = report.time;
    if (replicas > 0) this.learner.learn(watched);
    return watched;
  }

  /** The work of one request now, which is noted for the step at `time`. */
  sizeAt(time: number): number {
    const { size } = this.learner;
    this.sizes.set(time, size);
    return size;
  }

  /** It changes slowly, so it is looked for once an hour. */
  usualPeak(work: History): number | undefined {
    const hour = Math.floor((work.last * work.stepMs) / HOUR_MS);
    const key = `${hour} ${work.revision}`;
    if (this.peak?.key !== key) this.peak = { key, value: usualPeak(work, hour) };
    return this.peak.value;
  }

  save(): SavedWatch {
    const { terms, learner, sizes, time, unloaded } = this;
    return {
      id: terms.id,
      limits: terms.limits,
      known: structuredClone(learner.known),
      sizes: sizes.save(),
      time,
      unloaded,
    };
  }
}
