import type { FleetSetup, HpaSpec } from '@prescale/core/simulate';
import type { Point } from './curve.js';

/** The steps from `from` up to but not including `to`. */
export interface Period {
  readonly from: number;
  readonly to: number;
}

/** What every scaler is given. */
export interface Terms {
  readonly setup: FleetSetup;
  /** What is scored. */
  readonly period: Period;
  /** A schedule is written from the steps before this one. */
  readonly seenTo: number;
  /** The user's HPA as it is today. */
  readonly hpa: HpaSpec;
  readonly minReplicas: number;
  readonly maxReplicas: number;
  /** The IANA time zone that schedules follow. */
  readonly timezone: string;
}

/** Settings by the names that their own scaler gives them, for a person to read. */
export type ScalerSettings = Readonly<Record<string, string | number>>;

/** One setting of a scaler, and the count that it chooses at each step. The array may be reused for the next. */
export interface Attempt {
  readonly settings: ScalerSettings;
  readonly desired: Int32Array;
}

/** Something to compare. */
export interface Scaler {
  /** Kebab-case, and stable, as `--json` prints it. */
  readonly id: string;
  readonly name: string;
  /** How it is modelled and tuned, in a sentence or two. */
  readonly note: string;
  /** Its settings one after another, from cheap to careful, so that they trace out its curve. */
  readonly attempts: (terms: Terms) => Iterable<Attempt>;
}

/** An attempt, scored. */
export interface Trial extends Point {
  readonly settings: ScalerSettings;
}
