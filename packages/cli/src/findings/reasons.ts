import type { Decision, Frame } from '@prescale/core';
import type { Timeline } from './timeline.js';

const BY_REASON: Readonly<Record<string, string>> = {
  forecast: 'The forecast for one lead ahead needs this many',
  demand: 'Present demand needs this many',
  burst: 'Demand is far above its forecast, and is followed as it is',
  goal: 'The goal keeps this many, whatever the forecast',
  idle: 'There is no work, and none is expected',
  'no-data': 'There is no demand to go by, so the count is held',
};
const BY_LIMIT: Readonly<Record<string, string>> = {
  scaleUpPerMinute: 'More are wanted, and are being added at the limit of scaleUpPerMinute',
  burstScaleUpPerMinute: 'A burst wants more, and they are being added at the limit of burstScaleUpPerMinute',
  releaseQuantile: 'Fewer would be ordered, but these may well be needed soon, so they are kept',
  releaseAfter: 'Fewer are needed, but not yet for as long as releaseAfter',
  'missing-data': 'Demand is missing, so the count is held',
  minReplicas: 'Fewer are needed, but this is the minimum',
  maxReplicas: 'More are wanted, but this is the maximum',
};
const BY_HPA = "The HPA runs more than prescale's floor";

function inWords({ reason, limit }: Decision): string {
  if (limit) return BY_LIMIT[limit] ?? `The limit ${limit} sets the count`;
  return (
    BY_REASON[reason] ??
    (reason.startsWith('event:')
      ? `The event ${reason.slice('event:'.length)} needs this many`
      : `The stage ${reason} asks for this many`)
  );
}

/** Notes why each count of a run was chosen. */
export class Reasons {
  private readonly wanted: Int32Array;
  private readonly why: Uint16Array;
  private readonly indexes = new Map([[BY_HPA, 0]]);

  constructor(steps: number) {
    [this.wanted, this.why] = [new Int32Array(steps), new Uint16Array(steps)];
  }

  readonly note = ({ decision }: Frame, step: number): void => {
    const { indexes } = this;
    const words = inWords(decision!);
    if (!indexes.has(words)) indexes.set(words, indexes.size);
    this.why[step] = indexes.get(words)!;
    this.wanted[step] = Math.min(decision!.wanted, 2 ** 31 - 1);
  };

  /** For the counts that came of ours, which an HPA may have raised. `desired` begins at the step `from`. */
  explain(ours: Int32Array, desired: Int32Array, from = 0): Pick<Timeline, 'wanted' | 'why' | 'reasons'> {
    const why = this.why.subarray(from).map((index, step) => (desired[step]! > ours[from + step]! ? 0 : index));
    return { wanted: this.wanted.subarray(from), why, reasons: [...this.indexes.keys()] };
  }
}
