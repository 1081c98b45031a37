import type { Frame } from '../frame/frame.js';
import type { Sizing } from '../options/sizing-options.js';
import { watchedSince } from '../sizing/watched-time.js';
import { Ladder, type SavedLadder } from './ladder.js';
import type { Round } from './round.js';
import { rungsFor } from './rungs.js';

type Saved = { identity: string; time?: number; isRehearsed: boolean; surgedAt: number; ladder: SavedLadder };

/** A ladder in a loop's memory. It starts anew when what it has scored no longer stands for what the loop does. */
export class Search {
  ladder!: Ladder;
  /** Whether the ladder has had its chance to play the loaded history. */
  isRehearsed = false;
  /** When a demand was last in a surge. */
  surgedAt = -Infinity;
  private identity = '';
  private capacities: number[] | undefined;
  /** What the identity was last worked out from. */
  private checked: { sizing: Sizing; revisions: (string | undefined)[] } | undefined;
  private time: number | undefined;

  private constructor(private saved: Saved | undefined) {}

  static open({ memory, demands }: Frame, sizing: Sizing): Search {
    const search = memory.open('goal', (saved) => new Search(saved as Saved | undefined));
    const revisions = Object.values(demands).map(({ history }) => history?.revision);
    if (sizing === search.checked?.sizing && revisions.every((one, i) => one === search.checked!.revisions[i]))
      return search;
    search.checked = { sizing, revisions };
    const { minReplicas, maxReplicas, fixed } = sizing;
    // As they were at the start, since a stage may vary them from tick to tick.
    search.capacities ??= Object.values(demands).map(({ capacityPerReplica }) => capacityPerReplica);
    const rungs = [fixed.quantile, fixed.releaseQuantile, fixed.targetUtilization, rungsFor(sizing).holdsMs.length];
    const identity = JSON.stringify([minReplicas, maxReplicas, search.capacities, rungs, revisions]);
    if (identity === search.identity) return search;
    const saved = search.saved?.identity === identity ? search.saved : undefined;
    const ladder = new Ladder(sizing, saved?.ladder);
    return Object.assign(search, { isRehearsed: false, ...saved, identity, ladder, saved: undefined });
  }

  /** Forgets what was played, to play the history that came before it. */
  restart(sizing: Sizing): Ladder {
    return (this.ladder = new Ladder(sizing));
  }

  play(frame: Frame, round: Round, sizing: Sizing): void {
    const { now, intervalMs } = frame;
    this.ladder.play({ ...round, elapsedMs: watchedSince(this.time, frame), intervalMs }, sizing);
    this.time = now;
  }

  save(): Saved {
    const { identity, time, isRehearsed, surgedAt, ladder } = this;
    return { identity, time, isRehearsed, surgedAt, ladder: ladder.save() };
  }
}
