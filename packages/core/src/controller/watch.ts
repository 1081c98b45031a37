import { Subject } from 'rxjs';
import type { Notice } from '../contracts/context.js';
import type { Frame } from '../frame/frame.js';
import type { Clock } from '../time/clock.js';
import type { Group, ControllerLoop } from './create-group.js';
import type { ControllerEvent } from './events.js';
import { recordEvents } from './record-events.js';
import { type LoopStatus, summarizeTick, type TickStatus } from './status.js';

/** A loop's frame as it came out, and how long its tick took. */
export interface ControllerFrame {
  /** The loop that ticked. */
  readonly loop: ControllerLoop;
  /** The frame that came out of its pipeline. */
  readonly frame: Frame;
  /** How long the tick took, in milliseconds. */
  readonly tookMs: number;
}

interface Latest extends Pick<Frame, 'ledger'> {
  readonly mode: Frame['runtime']['mode'];
  readonly tick: TickStatus;
}

/** Gathers what a controller's loops say, and keeps a summary of the last tick of each. */
export class Watch {
  readonly frames = new Subject<ControllerFrame>();
  readonly events = new Subject<ControllerEvent>();
  /** Not the frames: a thousand of those, each kept for a minute, swell the heap by far more than their size. */
  private readonly latest = new WeakMap<ControllerLoop, Latest>();

  constructor(
    private readonly clock: Clock,
    private readonly owns: (group: Group) => boolean,
  ) {}

  follow(group: Group): void {
    const { clock } = this;
    for (const loop of group.loops) {
      const { name, kind } = loop;
      loop.events$.subscribe((event) => this.events.next({ ...event, [kind]: name }));
      loop.frames$.subscribe((frame) => {
        const one = { loop, frame, tookMs: Math.max(0, clock.now() - frame.now) };
        // A tick that fails has no ledger, and has changed nothing in it.
        const ledger = frame.ledger ?? this.latest.get(loop)?.ledger;
        this.latest.set(loop, { mode: frame.runtime.mode, tick: summarizeTick(frame, one.tookMs), ledger });
        this.frames.next(one);
      });
      recordEvents(loop, { clock, owns: () => this.owns(group), emit: (notice) => this.say(notice, loop) });
    }
  }

  /** What a group last did says nothing once it has stopped. */
  forget({ loops }: Group): void {
    for (const loop of loops) this.latest.delete(loop);
  }

  say(notice: Notice, about?: ControllerLoop): void {
    if (notice.data?.error === 'aborted') return;
    this.events.next({ time: this.clock.now(), ...notice, ...(about && { [about.kind]: about.name }) });
  }

  /** A group that an ownership has not started is not this copy's, whatever its `owns` says. */
  statusOf(group: Group, isAssigned: boolean): LoopStatus[] {
    const owned = isAssigned && this.owns(group);
    return group.loops.map((loop) => {
      const { name, kind, pool } = loop;
      const last = this.latest.get(loop);
      const mode = last?.mode() ?? loop.mode;
      return { name, kind, group: loop.group, pool, mode, owned, last: last?.tick, ledger: last?.ledger };
    });
  }
}
