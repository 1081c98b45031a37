import type { ScalerSettings } from '../../compare/scaler.js';
import type { OnConcurrency } from './sketch.js';

/** One setting of a scaler. */
export interface Candidate {
  readonly settings: ScalerSettings;
  /** Each run needs its own, as a scaler remembers. */
  readonly create: () => OnConcurrency;
}

/** A scaler to set against prescale, with every setting of it that is worth a look. */
export interface Rival {
  readonly id: string;
  readonly name: string;
  /** Whether it can be had without any new software. */
  readonly isPlain: boolean;
  candidates(): Iterable<Candidate>;
}
