import type { Controller, ControllerSpec } from '@prescale/core/controller';
import { loopTimesOf } from '../config/loop-times.js';

/** Core ends a tick after 12 timeouts, and a load before it and a save after it take up to 6 more. */
const TIMEOUTS_A_TICK = 18;
/** First ticks are spread over up to a minute. */
const SLACK_MS = 120_000;

/**
 * Whether the loops tick. A tick that fails counts as any other, since a restart would not mend a source or a backend.
 * `elapsedMs` must not follow the time of day, which may jump.
 */
export class Health {
  /** When each loop last ticked, or was first seen waiting to. */
  private since = new Map<string, { time: number; hasTicked: boolean }>();
  private hasStarted = false;

  constructor(
    private readonly controller: Pick<Controller, 'frames$' | 'status'>,
    private readonly scaled: () => ControllerSpec,
    private readonly elapsedMs = (): number => performance.now(),
  ) {
    controller.frames$.subscribe(({ loop }) => this.since.set(loop.name, { time: elapsedMs(), hasTicked: true }));
  }

  /** The names of this copy's loops that have gone longer without a tick than any outside failure can explain. */
  stalled(): string[] {
    const now = this.elapsedMs();
    const owned = this.controller.status().filter(({ owned }) => owned);
    this.since = new Map(
      owned.map(({ name, last }) => {
        const known = this.since.get(name);
        // One with no last tick has been started anew, so its earlier ticks say nothing.
        return [name, known && (last || !known.hasTicked) ? known : { time: now, hasTicked: false }];
      }),
    );
    const { workloads, pools = [] } = this.scaled();
    return [...workloads, ...pools]
      .filter((options) => {
        const { intervalMs, timeoutMs } = loopTimesOf(options);
        const allowedMs = intervalMs + TIMEOUTS_A_TICK * timeoutMs + SLACK_MS;
        return now - (this.since.get(options.name)?.time ?? now) > allowedMs;
      })
      .map(({ name }) => name);
  }

  /** True from when each of this copy's loops has ticked once. Later hand-overs and reloads do not undo it. */
  isReady(): boolean {
    return (this.hasStarted ||= this.controller.status().every(({ owned, last }) => !owned || last));
  }
}
