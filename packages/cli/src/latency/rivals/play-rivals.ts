import { systemClock } from '@prescale/core';
import type { Arena } from '../world/arena.js';
import type { Rival } from './rival.js';
import { createSketch } from './sketch.js';
import { likeliest, shortlist, tune, type Tuned } from './tune.js';

/** A rival, with its best run unless there was no time for one. */
export interface Outcome {
  readonly rival: Rival;
  readonly tuned?: Tuned;
}

/** The requests that tuning may simulate: about a minute's worth. A count, so that the result is the same anywhere. */
const EFFORT = 60e6;
const MOST_PLAYS = 6;
/** The first play of a rival often misses the goal, which would leave a plain one with nothing to show. */
const LEAST_PLAIN_PLAYS = 2;

/** Tunes the plain rivals, and then the others for as long as the effort lasts, most promising first. */
export async function playRivals(
  arena: Arena,
  rivals: readonly Rival[],
  goal: number,
  onProgress: (share: number) => void,
): Promise<Outcome[]> {
  const sketch = createSketch(arena);
  let done = 0;
  const advance = (): Promise<void> => {
    onProgress(++done / (2 * rivals.length));
    return systemClock.pause();
  };

  const listed = [];
  for (const rival of rivals) {
    const list = shortlist(rival, sketch);
    listed.push({ rival, list, cost: list[likeliest(list, goal)]!.point.replicas });
    await advance();
  }
  listed.sort((a, b) => Number(b.rival.isPlain) - Number(a.rival.isPlain) || a.cost - b.cost);

  const outcomes: Outcome[] = [];
  let [playsLeft, aim] = [Math.floor(EFFORT / Math.max(1, arena.effort)), goal];
  for (const [i, { rival, list }] of listed.entries()) {
    const fairShare = Math.ceil(playsLeft / (listed.length - i));
    const most = Math.min(MOST_PLAYS, Math.max(rival.isPlain ? LEAST_PLAIN_PLAYS : 0, fairShare));
    const tuned = most > 0 ? tune(arena, list, goal, aim, most) : undefined;
    outcomes.push({ rival, tuned });
    playsLeft -= tuned?.plays ?? 0;
    // The sketch errs alike for all that scale. A fixed fleet has too few settings to tell by how much.
    if (tuned && rival.id !== 'fixed') aim = tuned.aim;
    await advance();
  }
  return outcomes;
}
