import { PaperFleet, type SavedFleet } from '../fleet/paper-fleet.js';
import { curableGoal } from '../frame/learned-capacity.js';
import type { Settings } from '../frame/settings.js';
import type { Sizing } from '../options/sizing-options.js';
import { makePlan } from '../sizing/make-plan.js';
import { type PlanReading, readPlan } from '../sizing/read-plan.js';
import { largestIn, type ReleaseWindow, slide } from '../sizing/release-window.js';
import { roundUp } from '../sizing/round-up.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';
import { type Choice, choose } from './choose.js';
import type { Round } from './round.js';
import { FLOORS, type Rungs, rungsFor, SHORT_RECORD_MS, withCaution } from './rungs.js';
import { createTally, fade, score, type Tally } from './tally.js';

const CHOOSE_EVERY_MS = HOUR_MS;
/** No record could tell a stricter goal from this one. */
const STRICTEST_GOAL = 1e-5;

type TimedRound = Round & { readonly elapsedMs: number; readonly intervalMs: number };

type Player = { readonly fleet: PaperFleet; needed: ReleaseWindow };

type Progress = {
  /** The time that has been played. It is the fleets' clock, so that no gap or jump disturbs them. */
  seenMs: number;
  /** For how long there has been no demand. */
  quietMs: number;
  /** How much is left of a wake from zero. */
  wakingMs: number;
  usualSpread: number;
  /** The need, with what is left of the requests that came before. */
  felt?: number;
  tally: Tally;
  choice: Choice;
  chosenAt: number;
  /** The last choice of the ladder before it, which stands in while this one's record is short. */
  inherited?: Choice;
  /** Each of `FLOORS` in replicas, as of that choice. */
  floors: number[];
};

export type SavedLadder = Progress & { players: { fleet: SavedFleet; needed: ReleaseWindow }[] };

/**
 * Plays many settings on paper, on the same forecasts as the live loop, and each hour follows the cheapest that would
 * have met the goal. It never sees the real fleet, so it learns the same in every mode, and from a loaded history.
 */
export class Ladder {
  private readonly progress: Progress;
  /** One for each level and hold, and last the one that follows the choices. */
  private readonly players: Player[];
  private rungs: Rungs;

  constructor(
    private sizing: Sizing,
    saved?: SavedLadder,
  ) {
    this.rungs = rungsFor(sizing);
    const { players, ...progress } = saved ?? blank(this.rungs);
    this.progress = progress;
    this.players = players.map(({ fleet, needed }) => ({ fleet: PaperFleet.restore(0, fleet), needed }));
  }

  /** The settings to follow now. */
  get settings(): Settings {
    const { choice, inherited, seenMs, tally } = this.progress;
    if (inherited && seenMs < SHORT_RECORD_MS) return this.settingsOf(inherited);
    return withCaution(this.settingsOf(choice), seenMs, this.sizing, tally.lately !== undefined);
  }

  /** A ladder with a blank record. A choice is in no unit, so it outlives a history that is rewritten. */
  anew(): Ladder {
    const { choice, inherited, seenMs } = this.progress;
    return new Ladder(this.sizing, { ...blank(this.rungs), inherited: seenMs < SHORT_RECORD_MS ? inherited : choice });
  }

  play(round: TimedRound, sizing: Sizing): void {
    if (sizing !== this.sizing) [this.sizing, this.rungs] = [sizing, rungsFor(sizing)];
    const { progress } = this;
    progress.quietMs = round.need > 0 ? 0 : progress.quietMs + round.elapsedMs;
    const isIdle = sizing.minReplicas === 0 && progress.quietMs > (sizing.idleAfterMs ?? 2 * sizing.leadMs);
    progress.wakingMs = isIdle ? round.outlook.leadMs + round.intervalMs / 2 : progress.wakingMs - round.elapsedMs;
    if (isIdle) return;
    progress.seenMs += round.elapsedMs;
    // What comes while the workload wakes from zero, or is above its maximum, no settings would have served.
    const atStake = progress.wakingMs > 0 ? 0 : round.atStake;
    const need = Math.min(round.need, sizing.maxReplicas);
    const lingering = Math.exp(-round.elapsedMs / (round.strain?.requestMs ?? 0)) || 0;
    progress.felt = need + lingering * ((progress.felt ?? need) - need);
    this.learn({ ...round, atStake, need: progress.felt });
    this.decide(round);
  }

  save(): SavedLadder {
    return { ...this.progress, players: this.players.map(({ fleet, needed }) => ({ fleet: fleet.save(), needed })) };
  }

  private learn({ outlook, need, given = 0, atStake = 1, strain, elapsedMs }: TimedRound): void {
    const { progress, players, rungs, sizing } = this;
    const { seenMs, tally, floors, chosenAt } = progress;
    const goal = Math.max(curableGoal(sizing.goal!, strain), STRICTEST_GOAL);
    while (players.length <= rungs.levels * rungs.holdsMs.length)
      players.push({ fleet: new PaperFleet(0, roundUp(need)), needed: [] });
    const fleets = players.map(({ fleet }) => fleet.capacityAt(seenMs));
    const ready = Math.max(fleets.pop()!.ready, given);
    const least = floors.map((floor) => Math.max(floor, given));
    score(tally, { need, atStake, strain, elapsedMs, ready, rungs: fleets, floors: least }, goal);

    const atLead = outlook.timesMs.indexOf(outlook.leadMs);
    const spread = Math.max(...outlook.demands.map(({ bands }) => bands[atLead]!.spread));
    progress.usualSpread += (elapsedMs / Math.min(seenMs, DAY_MS) || 0) * (spread - progress.usualSpread);

    if (seenMs - chosenAt < CHOOSE_EVERY_MS) return;
    fade(tally, seenMs - chosenAt);
    const mean = rungs.hasFloors ? tally.demand / tally.timeMs : 0;
    progress.floors = FLOORS.map((times) => Math.min(sizing.maxReplicas, roundUp(times * mean)));
    [progress.choice, progress.chosenAt] = [choose(tally, rungs, goal), seenMs];
  }

  private decide(round: TimedRound): void {
    const { players, rungs, sizing, settings } = this;
    const read = (its: Settings): PlanReading => readPlan(makePlan(round.outlook, its, sizing), sizing);
    for (let level = 0, i = 0; level < rungs.levels; level++) {
      const reading = read(this.settingsOf({ level, hold: 0, floor: 0 }));
      for (const holdMs of rungs.holdsMs) this.move(players[i++]!, reading, holdMs, 0, round);
    }
    this.move(players.at(-1)!, read(settings), settings.releaseAfterMs, settings.floor, round);
  }

  private move(player: Player, { wanted, keep }: PlanReading, holdMs: number, floor: number, round: TimedRound): void {
    const [{ fleet }, { minReplicas, maxReplicas }] = [player, this.sizing];
    // A copy has no room to grow in, which would be most of its size.
    player.needed = slide(player.needed, round.elapsedMs, keep, holdMs).slice();
    const count = Math.max(minReplicas, floor, wanted, Math.min(fleet.requested, largestIn(player.needed)));
    // Half a tick short, so that a timer that fires early does not make a start a whole tick longer.
    fleet.leadMs = round.outlook.leadMs - round.intervalMs / 2;
    fleet.scaleTo(Math.min(count, maxReplicas), this.progress.seenMs);
  }

  private settingsOf({ level, hold, floor }: Choice): Settings {
    const { usualSpread, floors } = this.progress;
    const { margin, quantile, releaseQuantile, targetUtilization } = this.rungs.at(level);
    return {
      margin,
      usualSpread,
      quantile,
      releaseQuantile,
      targetUtilization,
      releaseAfterMs: this.rungs.holdsMs[hold]!,
      floor: floors[floor]!,
    };
  }
}

function blank({ levels, holdsMs, usual }: Rungs): SavedLadder {
  return {
    seenMs: 0,
    quietMs: 0,
    wakingMs: 0,
    usualSpread: 0,
    tally: createTally(levels * holdsMs.length),
    choice: { level: usual, hold: 0, floor: 0 },
    chosenAt: 0,
    floors: FLOORS.map(() => 0),
    players: [],
  };
}
