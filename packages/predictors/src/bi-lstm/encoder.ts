import { type History, MINUTE_MS, type ModelSpec } from '@prescale/core';
import { Feature } from '../features/layout.js';
import type { Tape } from '../features/tape.js';
import type { Tracker } from '../features/tracker.js';
import { PATCH, PATCHES, PER_SIDE, type Widths, widthsFor } from './shape.js';
import { SideSignal } from './side-signal.js';
import { TrackRecord } from './track-record.js';

const SEQUENCE = PATCHES * PATCH;
const PLAIN = widthsFor(0);
/** Terms are cut off at this many scales. Only demand with no noise at all comes near it. */
const LARGEST_TERM = 1000;
/** Side terms fade beyond this horizon. They look back half an hour, and further ahead training would fit chance. */
const SIDE_REACH_MS = 40 * MINUTE_MS;

/** Where in an array of floats the inputs of one forecast go. The last two have a row for each horizon. */
export interface InputsAt {
  sequence: number;
  shared: number;
  horizons: number;
  terms: number;
}

/** Large values keep their sign and order, but no longer drown the rest. */
const squash = (x: number): number => x / Math.sqrt(1 + Math.abs(x));

/** Turns a history into the network's inputs, the same way for a forecast and for training. */
export class Encoder {
  readonly widths: Widths;
  private readonly records: TrackRecord[];
  private readonly sides: SideSignal[];
  private readonly stepMinutes: number;
  private readonly logHorizons: number[];
  private readonly sideFades: number[];

  /** `tracker` must be new, as the records are made from every step. */
  constructor(
    spec: Omit<ModelSpec, 'quantiles'>,
    readonly tracker: Tracker,
    sides: readonly string[],
  ) {
    this.widths = widthsFor(sides.length);
    this.records = tracker.horizons.map((horizon) => new TrackRecord(spec.stepMs, horizon));
    this.sides = sides.map((name) => new SideSignal(name, spec.stepMs));
    this.stepMinutes = spec.stepMs / MINUTE_MS;
    this.sideFades = spec.horizonsMs.map((horizonMs) => 1 / (1 + (horizonMs / SIDE_REACH_MS) ** 2));
    this.logHorizons = spec.horizonsMs.map((horizonMs) => Math.log(Math.min(horizonMs / MINUTE_MS, 240) / 20));
  }

  get last(): number {
    return this.tracker.last;
  }

  /** The unit of the inputs and outputs: a usual change of the root. 0 while demand has always been 0. */
  get scale(): number {
    const { recent } = this.tracker;
    return (recent.volatility(1) + recent.volatility(2)) / 2 + 0.002 * Math.max(recent.base, recent.level(3));
  }

  advance(history: History, step: number): void {
    const { tracker } = this;
    tracker.advance(history, tracker.last);
    while (tracker.last < step) {
      // Only now is the newest value final, and fit to be learned from.
      if (tracker.at >= 0) this.learnFromNewest(history);
      tracker.advance(history, tracker.last + 1);
    }
  }

  visit(tape: Tape): void {
    for (const part of [this.tracker, ...this.records, ...this.sides]) part.visit(tape);
  }

  /** Needs a `scale` above 0. */
  encode(history: History, out: Float32Array, at: InputsAt): void {
    const { tracker, widths, scale } = this;
    const { recent } = tracker;
    const perScale = 1 / scale;
    const sideTerms = at.terms + PLAIN.terms;
    for (let k = 0; k < this.sides.length; k++) {
      const side = this.sides[k]!;
      side.describe(
        history.sides[side.name],
        tracker.last,
        recent.volatility(2) / scale,
        out,
        sideTerms + k * PER_SIDE,
      );
    }
    const previous = (recent.roots.get(tracker.at - 1) - recent.base) * perScale || 0;

    for (let h = 0; h < tracker.horizons.length; h++) {
      const features = tracker.describe(history, h);
      const terms = at.terms + h * widths.terms;
      for (let k = 0; k < Feature.count; k++) {
        out[terms + k] = Math.max(-LARGEST_TERM, Math.min(LARGEST_TERM, features[k]! * perScale));
      }
      // The level can be hundreds of scales, which no weight on it could follow finely enough.
      out[terms + Feature.size] = squash(squash(out[terms + Feature.size]!));
      out[terms + Feature.count] = previous;
      out[terms + Feature.count + 1] = 1;
      for (let k = PLAIN.terms; k < widths.terms; k++) out[terms + k] = out[at.terms + k]!;

      let i = at.horizons + h * widths.horizon;
      for (let k: number = Feature.volatilities; k < Feature.count; k++) out[i++] = squash(out[terms + k]!);
      out[i++] = this.logHorizons[h]!;
      out[i++] = 1 / tracker.horizons[h]!;
      out[i++] = tracker.daysKnown / 4 - 1;
      out[i++] = tracker.daysKnown === 0 ? 1 : 0;
      out[i++] = tracker.daysKnown === 1 ? 1 : 0;
      this.records[h]!.describe(scale, out, i);
    }
    this.encodePresent(out, at);
    for (let h = 0; h < this.sideFades.length; h++) {
      for (let k = PLAIN.terms; k < widths.terms; k++) out[at.terms + h * widths.terms + k]! *= this.sideFades[h]!;
    }
  }

  private encodePresent(out: Float32Array, at: InputsAt): void {
    const { tracker, scale, stepMinutes } = this;
    const { recent } = tracker;
    let known = 0;
    let zeros = 0;
    let still = 0;
    let roughness = 0;
    for (let k = 0, before = NaN; k < SEQUENCE; k++) {
      const root = recent.roots.get(tracker.at - SEQUENCE + 1 + k);
      out[at.sequence + k] = squash((root - recent.base) / scale) || 0;
      if (!Number.isNaN(root + before)) {
        known++;
        roughness += Math.abs(root - before);
        if (root === before) still++;
        if (root === 0) zeros++;
      }
      before = root;
    }
    let i = at.shared;
    for (let k = 0; k < Feature.volatilities; k++) out[i++] = squash(out[at.terms + k]!);
    out[i++] = 1;
    out[i++] = Math.log(Math.min(stepMinutes, 30)) - 1;
    out[i++] = Math.log(Math.min(recent.count * stepMinutes, 20_000) / 3000) / 2;
    out[i++] = Math.log1p(Math.min(recent.gap * stepMinutes, 600)) / 2;
    out[i++] = 2 * squash(recent.volatility(0) / scale) - 1;
    out[i++] = (2 * recent.volatility(1)) / scale - 2;
    out[i++] = Math.log(scale / (recent.base + scale)) / 2 + 1.5;
    out[i++] = 3 * squash(roughness / known / scale || 0) - 1.5;
    out[i++] = (2 * still) / known || 0;
    out[i++] = (2 * zeros) / known || 0;
    out[i++] = 1 - known / (SEQUENCE - 1);
    out[i++] = squash(out[at.terms + Feature.count]!);
    for (let k = PLAIN.terms; k < this.widths.terms; k++) out[i++] = squash(out[at.terms + k]!);
  }

  private learnFromNewest(history: History): void {
    const { tracker, records } = this;
    const { at, recent } = tracker;
    const root = recent.roots.get(at);
    for (let h = 0; h < records.length; h++) {
      const record = records[h]!;
      record.settle(at, root);
      if (record.isNoted(at)) record.note(at, Number.isNaN(root) ? NaN : recent.base, tracker.describe(history, h));
    }
    for (const side of this.sides) side.push(at, history.sides[side.name], tracker.last);
  }
}
