import { type Frame, type Notice, systemClock } from '@prescale/core';
import { type Controller, type ControllerEvent, type ControllerLoop, withoutRepeats } from '@prescale/core/controller';
import { Subject } from 'rxjs';
import type { Configuration } from '../config/read-config.js';
import type { Secrets } from '../secrets.js';
import type { Io } from '../io.js';
import { decisionLine, eventLine } from './lines.js';

/** What `run` prints: decisions on standard output and events on standard error, neither over and over. */
export class Log {
  private readonly recurring = new Subject<ControllerEvent>();

  constructor(
    private readonly io: Io,
    private readonly secrets: Secrets,
  ) {
    this.recurring.pipe(withoutRepeats()).subscribe((event) => this.say(event));
  }

  follow({ events$, frames$ }: Controller): void {
    events$.subscribe((event) => this.recurring.next(event));

    const gists = new WeakMap<ControllerLoop, string>();
    frames$.subscribe(({ loop, frame }) => {
      const gist = gistOf(frame);
      if (gist === gists.get(loop) || frame.errors.some(({ code }) => code === 'aborted')) return;
      gists.set(loop, gist);
      this.io.out(decisionLine(loop, frame, this.secrets));
    });
  }

  /** For what a person has caused, such as a reload, and so is never left out. */
  say(event: Notice & Partial<ControllerEvent>): void {
    this.io.err(eventLine({ time: systemClock.now(), ...event }, this.secrets));
  }

  /** For what may recur by itself. */
  readonly emit = (notice: Notice): void => this.recurring.next({ time: systemClock.now(), ...notice });

  /** Says what was found in making the workloads that `earlier` did not have. */
  warnOf({ workloads }: Configuration, earlier?: Configuration): void {
    for (const [workload, made] of workloads) {
      if (made === earlier?.workloads.get(workload)) continue;
      for (const message of made.warnings ?? []) {
        this.say({ level: 'warning', workload, code: 'side-signal-absent', message });
      }
    }
  }
}

/** What must change for a decision to be news. Demand and forecasts move on every tick. */
function gistOf({ decision, outcome }: Frame): string {
  return JSON.stringify([decision?.desired, decision?.requested, decision?.wanted, decision?.limit, outcome?.status]);
}
