import type { Calendar } from '../calendar/calendar.js';
import type { Run } from '../time/run.js';
import type { Era } from './era.js';
import type { SetAside } from './set-aside.js';

/** What the screen knows of a signal beside its values. */
export interface Terms {
  /** What one replica serves, or 0 for a signal that sizes nothing. Less than that is never wild. */
  readonly unit: number;
  /** The most that a first sample may be. */
  readonly plausible: number;
  /** True for a backlog, which is meant to swing between empty and anything. */
  readonly swings: boolean;
  /** The declared events that make demand unusual, if there are any. */
  readonly calendar: Calendar | undefined;
}

/** Samples in a row that are set aside for one cause. `level` is the believed demand that they are measured against. */
export type Episode = {
  readonly kind: 'surge' | 'collapse';
  readonly from: number;
  readonly run: Run;
  readonly level: number;
  readonly peak: number;
};

export type SavedScreen = {
  /** The recording and the events that it holds for. */
  basis: string;
  /** The newest step that has been judged. */
  last: number;
  aside: SetAside;
  episode?: Episode;
  /** The lasting changes of scale, oldest first. */
  eras: readonly Era[];
  /** Samples in a row that are as they were before the newest of those. */
  returning?: { readonly from: number; readonly run: Run };
  /** How often what was already shown has changed. */
  revisions: number;
  /** While the recording is judged anew: what was shown before. */
  shownBefore?: { readonly text: string; readonly revisions: number };
};

export const blank = (basis: string): SavedScreen => ({ basis, last: -Infinity, aside: [], eras: [], revisions: 0 });
