import type { DemandSummary, Frame } from '@prescale/core';
import type { Controller, ControllerLoop } from '@prescale/core/controller';
import { Books, type LastDay, loadOf } from '@prescale/core/internal';

/** A workload's last day, with its present and its forecast in the same unit: the replicas that they would fill. */
export interface Day {
  readonly past: LastDay;
  readonly now: number;
  readonly median: number;
  readonly upper: number;
}

/** Follows a controller for the page's charts. It keeps no frames, and nothing of a loop that has gone. */
export class Days {
  private readonly byLoop = new WeakMap<ControllerLoop, Day>();

  constructor(private readonly controller: Pick<Controller, 'frames$' | 'loops'>) {
    controller.frames$.subscribe(({ loop, frame }) => frame.ledger && this.byLoop.set(loop, dayOf(frame)));
  }

  of(name: string): Day | undefined {
    const loop = this.controller.loops.find((one) => one.name === name);
    return loop && this.byLoop.get(loop);
  }
}

function dayOf(frame: Frame): Day {
  const load = (key: keyof Omit<DemandSummary, 'rise' | 'learned'>): number =>
    loadOf(frame, (_, name) => frame.decision?.demands[name]?.[key]);
  return { past: Books.of(frame).day, now: load('observed'), median: load('forecast'), upper: load('upper') };
}
