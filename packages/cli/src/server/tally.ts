import { SECOND_MS } from '@prescale/core';
import type { Controller, ControllerEvent } from '@prescale/core/controller';
import { Histogram } from 'prom-client';

/** What has happened to one workload or pool in this process. */
export interface Counts {
  ticks: number;
  bursts: number;
  readonly failures: Map<string, number>;
  readonly warnings: Map<string, number>;
}

// `increase()` misses the event that makes a series, so those that deserve an alert start at 0.
const FAILURES = ['source', 'history', 'predictor', 'backend', 'write', 'tick', 'restore', 'save'];
const POOL_FAILURES = ['survey', 'backend', 'write', 'tick', 'restore', 'save'];

/** Counts a controller's ticks and events. It goes by name, so that a reload does not reset a count. */
export class Tally {
  readonly tickSeconds = new Histogram({
    name: 'prescale_tick_duration_seconds',
    help: 'How long the ticks of all loops take',
    buckets: [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120],
    registers: [],
  });
  /** Errors that are no one loop's, such as those of the Leases. */
  ownFailures = 0;
  private readonly byName = new Map<string, Counts>();

  constructor({ frames$, events$ }: Pick<Controller, 'frames$' | 'events$'>) {
    events$.subscribe((event) => this.countEvent(event));
    frames$.subscribe(({ loop, tookMs }) => {
      this.of(loop.name, loop.kind).ticks++;
      this.tickSeconds.observe(tookMs / SECOND_MS);
    });
  }

  of(name: string, kind: 'workload' | 'pool'): Counts {
    if (!this.byName.has(name)) {
      const failures = new Map((kind === 'pool' ? POOL_FAILURES : FAILURES).map((what) => [`${what}-failed`, 0]));
      this.byName.set(name, { ticks: 0, bursts: 0, failures, warnings: new Map() });
    }
    return this.byName.get(name)!;
  }

  keepOnly(names: ReadonlySet<string>): void {
    for (const name of this.byName.keys()) if (!names.has(name)) this.byName.delete(name);
  }

  private countEvent({ workload, pool, level, code }: ControllerEvent): void {
    const name = workload ?? pool;
    if (name === undefined) {
      if (level === 'error') this.ownFailures++;
      return;
    }
    const counts = this.of(name, workload === undefined ? 'pool' : 'workload');
    if (code === 'burst-started') counts.bursts++;
    if (level === 'info') return;
    const byCode = level === 'error' ? counts.failures : counts.warnings;
    byCode.set(code, (byCode.get(code) ?? 0) + 1);
  }
}
