import type { Frame } from '../frame/frame.js';
import type { Sizing } from '../options/sizing-options.js';
import { watchedSince } from '../sizing/watched-time.js';
import { Ladder, type SavedLadder } from './ladder.js';
import type { Round } from './round.js';
import { rungsFor } from './rungs.js';

type Saved = Pick<Search, 'terms' | 'revisions' | 'time' | 'isRehearsed' | 'surgedAt'> & { ladder: SavedLadder };

/** A ladder in a loop's memory. It starts anew when what it has scored no longer stands for what the loop does. */
export class Search {
  ladder: Ladder;
  /** The options and the histories that the ladder's record is of. */
  readonly terms: string;
  revisions = '';
  /** When it last played. */
  time: number | undefined;
  /** Whether the ladder has had its chance to play the loaded history. */
  isRehearsed = false;
  /** When a demand was last in a surge. */
  surgedAt = -Infinity;

  private constructor({ demands }: Frame, sizing: Sizing, saved: Saved | undefined) {
    const { minReplicas, maxReplicas, fixed } = sizing;
    const capacities = Object.values(demands).map(
      ({ objective, capacityPerReplica }) => objective ?? capacityPerReplica,
    );
    const rungs = [fixed.quantile, fixed.releaseQuantile, fixed.targetUtilization, rungsFor(sizing).holdsMs.length];
    this.terms = JSON.stringify([minReplicas, maxReplicas, capacities, rungs]);
    const kept = saved?.terms === this.terms ? saved : undefined;
    Object.assign(this, kept);
    this.ladder = new Ladder(sizing, kept?.ladder);
  }

  static open(frame: Frame, sizing: Sizing): Search {
    const search = frame.memory.open('goal', (saved) => new Search(frame, sizing, saved as Saved | undefined));
    const revisions = Object.values(frame.demands).reduce((all, { history }) => all + (history?.revision ?? ''), '');
    if (revisions !== search.revisions)
      Object.assign(search, { revisions, ladder: search.ladder.anew(), isRehearsed: false });
    return search;
  }

  play(frame: Frame, round: Round, sizing: Sizing): void {
    const { now, intervalMs } = frame;
    this.ladder.play({ ...round, elapsedMs: watchedSince(this.time, frame), intervalMs }, sizing);
    this.time = now;
  }

  save(): Saved {
    const { terms, revisions, time, isRehearsed, surgedAt, ladder } = this;
    return { terms, revisions, time, isRehearsed, surgedAt, ladder: ladder.save() };
  }
}
