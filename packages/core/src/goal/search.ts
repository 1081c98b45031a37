import type { Frame } from '../frame/frame.js';
import type { Sizing } from '../options/sizing-options.js';
import { watchedSince } from '../sizing/watched-time.js';
import { Ladder, type Round, type SavedLadder } from './ladder.js';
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
  private time: number | undefined;

  private constructor(private saved: Saved | undefined) {}

  static open({ memory, demands }: Frame, sizing: Sizing): Search {
    const search = memory.open('goal', (saved) => new Search(saved as Saved | undefined));
    const revisions = Object.values(demands).map(({ history }) => history?.revision);
    const identity = JSON.stringify([sizing.fixed, rungsFor(sizing).holdsMs.length, revisions]);
    if (identity === search.identity) return search;
    const saved = search.saved?.identity === identity ? search.saved : undefined;
    const ladder = new Ladder(sizing, saved?.ladder);
    return Object.assign(search, { isRehearsed: false, ...saved, identity, ladder, saved: undefined });
  }

  /** Forgets what was played, to play the history that came before it. */
  restart(sizing: Sizing): Ladder {
    return (this.ladder = new Ladder(sizing));
  }

  play(frame: Frame, round: Omit<Round, 'elapsedMs' | 'intervalMs'>, sizing: Sizing): void {
    const { now, intervalMs } = frame;
    this.ladder.play({ ...round, elapsedMs: watchedSince(this.time, frame), intervalMs }, sizing);
    this.time = now;
  }

  save(): Saved {
    const { identity, time, isRehearsed, surgedAt, ladder } = this;
    return { identity, time, isRehearsed, surgedAt, ladder: ladder.save() };
  }
}
