import type { Stage } from '../../frame/frame.js';
import { leadOnGrid, type SizingAt } from '../../options/sizing-options.js';
import { stage } from '../../stages/stage.js';

/** What a pool's workloads need to know of it. */
export interface PoolTiming {
  readonly intervalMs: number;
  readonly statedLeadMs: number;
  /** The lead of its last plan, once it has made one. */
  leadMs?: number;
}

/** The pool reads a plan up to a tick of the workload's late, and a node is counted up to a tick of its own late. */
export const slackMs = (workloadIntervalMs: number, poolIntervalMs: number): number =>
  workloadIntervalMs + poolIntervalMs;

/** A node has to be ready by the time that its pod is ordered, so a pooled workload's plan looks ahead by both leads. */
export function reachFor(pool: PoolTiming, sizingAt: SizingAt): Stage {
  // The pool's lead is remembered, or each restart would change the reach, and with it the model.
  return stage<number | undefined>('prescale/pool-lead', undefined, (remembered, frame) => {
    const state = pool.leadMs ?? remembered ?? pool.statedLeadMs;
    const reachMs = leadOnGrid(sizingAt(frame), frame.intervalMs) + state + slackMs(frame.intervalMs, pool.intervalMs);
    return { state, frame: { ...frame, reachMs } };
  });
}
