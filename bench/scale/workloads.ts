import {
  type Clock,
  type Frame,
  type MetricSource,
  MINUTE_MS,
  type Ownership,
  type Predictor,
  type StateStore,
} from '@prescale/core';
import { type Controller, createController, type WorkloadOptions } from '@prescale/core/controller';
import { PaperFleet, fleetBackend } from '@prescale/core/internal';
import { auto } from '@prescale/predictors';
import { DEMAND, SIZING } from '../demand.js';

const WRITE_MS = 5;

const sampleAt = (time: number) => ({ time, value: DEMAND[Math.floor(time / MINUTE_MS) % DEMAND.length]! });

/** A workload with `auto` and the default options, whose source has all of the past. */
export function workload(i: number, predictor: Predictor = auto()): WorkloadOptions & { demand: MetricSource } {
  const demand: MetricSource = {
    kind: 'arrivals',
    read: async ({ now }) => sampleAt(now),
    history: async ({ from, to, stepMs }) =>
      Array.from({ length: (to - from) / stepMs + 1 }, (_, step) => sampleAt(from + step * stepMs)),
  };
  const backend = fleetBackend(new PaperFleet(10 * MINUTE_MS, 15));
  return { ...SIZING, name: `workload-${i}`, demand, capacityPerReplica: 10, predictor, backend };
}

/** Gives each workload its own copy of `snapshot`. It holds what is saved for as long as a disk might, and drops it. */
export function storeOf(snapshot: Uint8Array | undefined, clock: Clock): StateStore {
  return {
    load: async () => snapshot?.slice(),
    save: (_, bytes) => new Promise((resolve) => clock.after(WRITE_MS, () => resolve(void bytes))),
  };
}

/** Whether all four of `auto`'s members made this forecast. With fewer there is less work, and the time would mislead. */
export function isWarm({ forecasts: { demand }, errors }: Frame): boolean {
  return errors.length === 0 && !demand?.fallback && !!demand?.members?.every(({ status }) => status === 'active');
}

/** A controller that is running. */
export interface Running {
  controller: Controller;
  /** The workloads whose latest tick was warm. */
  warm: Set<string>;
  /** Resolves once all is saved, for which the clock must go on. */
  stop(): Promise<void>;
}

export function start(workloads: WorkloadOptions[], clock: Clock, store: StateStore, ownership?: Ownership): Running {
  const controller = createController({ workloads, clock, store, ownership });
  const warm = new Set<string>();
  controller.frames$.subscribe(({ loop, frame }) => (isWarm(frame) ? warm.add(loop.name) : warm.delete(loop.name)));
  controller.events$.subscribe(({ level, message }) => {
    if (level === 'error') throw new Error(message);
  });
  const stopper = new AbortController();
  const stopped = controller.run({ signal: stopper.signal });
  return { controller, warm, stop: () => (stopper.abort(), stopped) };
}
