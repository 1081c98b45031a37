import type { ServerReport } from '../../contracts/servers.js';
import { PaperFleet } from '../../fleet/paper-fleet.js';
import { limitsOf } from '../../options/objective-options.js';
import { mapCauses, Misses } from './misses.js';
import { ServingPlayer } from './serving-player.js';
import { scoreServing, type ServingRun } from './serving-run.js';
import { requireMeasurable, type ServingSetup } from './setup.js';

/** One scaler's fleet in the world with latency, and its books. Call `playStep`, scale `fleet`, then `record`. */
export class ServingRecorder {
  readonly fleet: PaperFleet;
  private readonly player: ServingPlayer;
  private readonly misses: Misses;
  private readonly desired: Int32Array;
  private readonly ready: Int32Array;
  private readonly billed: Int32Array;

  constructor(
    readonly setup: ServingSetup,
    initialReplicas: number,
  ) {
    requireMeasurable(setup.engine, setup.objective);
    const { length } = setup.trace.values;
    const limits = limitsOf(setup.objective);
    this.fleet = new PaperFleet(setup.leadMs, initialReplicas);
    this.misses = new Misses(length, limits);
    this.player = new ServingPlayer(setup, limits, this.misses);
    this.desired = new Int32Array(length);
    this.ready = new Int32Array(length);
    this.billed = new Int32Array(length);
  }

  /** Those of the steps that have been played. */
  get reports(): ServingRun['reports'] {
    return this.player.reports;
  }

  playStep(): ServerReport | undefined {
    const step = this.reports.length;
    this.billed[step] = this.fleet.requested;
    return this.player.playStep((time) => (this.ready[step] = this.fleet.readyAt(time)));
  }

  record(): void {
    this.desired[this.reports.length - 1] = this.fleet.requested;
  }

  finish(): ServingRun {
    this.player.drain();
    const { desired, ready, reports, misses } = this;
    const { requests } = this.player;
    const missedBy = mapCauses((cause) => misses.among(requests, cause));
    const run = { desired, ready, reports, requests, missed: misses.among(requests), missedBy };
    return { ...run, score: scoreServing(this.setup, run, this.billed) };
  }
}
