import { cheapestFor, frontier, type Point } from '../../compare/curve.js';
import type { ScalerSettings } from '../../compare/scaler.js';
import { concurrencyOf } from '../hpa/signals.js';
import type { Arena, Played } from '../world/arena.js';
import type { Candidate, Rival } from './rival.js';
import type { Sketch } from './sketch.js';

export interface Sketched extends Candidate {
  readonly point: Point;
}

/** The setting of a rival that did best, of those that were played. */
export interface Tuned {
  readonly settings: ScalerSettings;
  readonly played: Played;
  readonly plays: number;
  /** The sketch's misses that its last play suggests would just meet the goal. */
  readonly aim: number;
}

/** A play that could save no more than this is not worth its time. */
const NEGLIGIBLE = 0.005;
/** One play says little of settings that are far from it. */
const MOST_CORRECTION = 4;
/** Aiming at the goal itself would miss it half of the time. */
const CAUTION = 0.93;
const PRUNE_EVERY = 256;

/** The rival's settings that no other beats in the sketch, cheapest first. */
export function shortlist(rival: Rival, sketch: Sketch): Sketched[] {
  let [best, seen]: [Sketched[], number] = [[], 0];
  for (const candidate of rival.candidates()) {
    best.push({ ...candidate, point: sketch(candidate.create()) });
    if (++seen % PRUNE_EVERY === 0) best = frontier(best, ({ point }) => point);
  }
  return frontier(best, ({ point }) => point);
}

/** The cheapest whose sketch misses no more than `aim`, or else the one that misses least. */
export function likeliest(list: readonly Sketched[], aim: number): number {
  const index = list.findIndex(({ point }) => point.unserved <= aim);
  return index < 0 ? list.length - 1 : index;
}

/** Plays up to `most` settings of a shortlist, closing in on the cheapest that meets the goal. */
export function tune(arena: Arena, list: readonly Sketched[], goal: number, firstAim: number, most: number): Tuned {
  const tried: Pick<Tuned, 'settings' | 'played'>[] = [];
  let [failed, met, aim] = [-1, list.length, firstAim];
  while (tried.length < most && met - failed > 1) {
    const index = Math.min(met - 1, Math.max(failed + 1, likeliest(list, CAUTION * aim)));
    const { settings, create, point } = list[index]!;
    if (met < list.length && point.replicas > (1 - NEGLIGIBLE) * list[met]!.point.replicas) break;
    const next = create();
    const played = arena.play((report, { requested, ready }, t) =>
      next(report ? concurrencyOf(report) : NaN, requested, ready, t),
    );
    tried.push({ settings, played });
    const { missed } = played.score;
    [failed, met] = missed > goal ? [index, met] : [failed, index];
    const correction = Math.min(MOST_CORRECTION, Math.max(1 / MOST_CORRECTION, goal / missed || 1));
    aim = point.unserved * correction || aim;
  }
  return { ...bestOf(tried, goal), plays: tried.length, aim };
}

/** The cheapest that meets the goal, or else the one that misses least. */
export function bestOf<Run extends { readonly played: Played }>(runs: readonly Run[], goal: number): Run {
  return cheapestFor(runs, goal, ({ played: { score } }) => ({ replicas: score.replicas, unserved: score.missed }));
}
