import { DEFAULT_INTERVAL_MS } from '../frame/frame.js';
import type { Clock } from '../time/clock.js';
import type { Group } from './create-group.js';
import { createStartingLine, type StartingLine } from './starting-line.js';

/** Between the ticks of two loops: many then reach Prometheus and the API server in a stream, not all at once. */
const SPACING_MS = 50;
/** More loops than this tick in bunches. Waking the process for each one costs more than its decision. */
const MOST_BUNCHES = 30;

/** Runs groups, and stops them. */
export class Runner {
  private readonly runs = new Map<Group, { stopper: AbortController; done: Promise<unknown> }>();
  private readonly awaitStart: StartingLine;

  constructor(
    clock: Clock,
    private readonly onStopped: (group: Group) => void,
  ) {
    this.awaitStart = createStartingLine(clock);
  }

  /** `place` is that of its first loop among `total` loops. A group that is still stopping starts after that. */
  start(group: Group, place: number, total: number): void {
    const earlier = this.runs.get(group);
    if (earlier && !earlier.stopper.signal.aborted) return;
    const stopper = new AbortController();
    const runAll = (): Promise<unknown> =>
      Promise.all(
        group.loops.map(async (loop, i) => {
          // A signal of its own for each loop, as past ten listeners on one Node warns of a leak.
          const signal = AbortSignal.any([stopper.signal]);
          await this.awaitStart(signal);
          await loop.run({ signal, offsetMs: offsetOf(place + i, total) });
        }),
      );
    const run = {
      stopper,
      done: (earlier ? earlier.done.then(runAll) : runAll()).then(() => this.forget(group, stopper)),
    };
    this.runs.set(group, run);
  }

  async stop(group: Group): Promise<void> {
    const run = this.runs.get(group);
    run?.stopper.abort();
    await run?.done;
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.runs.keys()].map((group) => this.stop(group)));
  }

  private forget(group: Group, stopper: AbortController): void {
    if (this.runs.get(group)?.stopper === stopper) this.runs.delete(group);
    this.onStopped(group);
  }
}

function offsetOf(place: number, total: number): number {
  const firstOfBunch = place - (place % Math.ceil(total / MOST_BUNCHES));
  return Math.floor(firstOfBunch * Math.min(SPACING_MS, DEFAULT_INTERVAL_MS / total));
}
