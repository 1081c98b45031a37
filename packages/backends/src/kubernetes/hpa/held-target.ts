import type { Context } from '@prescale/core';
import type { Hpa } from '../objects/hpas.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import { mayScale } from '../targets/mode.js';
import type { Reading } from '../targets/reading.js';
import type { Targets } from '../targets/targets.js';
import { floorOf, lastFloor } from './floor.js';
import { mayHold } from './hold.js';
import { withoutFloor } from './metrics.js';

/** Whether to hold an HPA at a floor of `next`. If its own metrics keep more pods than that, it must be free to fall. */
export async function shouldHold(targets: Targets, hpa: Hpa, next: number, context: Context): Promise<boolean> {
  const floor = floorOf(hpa);
  if (next === floor.original || !mayHold(hpa)) return false;
  const { replicas } = await targets.read(hpa.spec.scaleTargetRef, context);
  const asks = withoutFloor(hpa, replicas)?.asks ?? Infinity;
  return replicas <= next || (replicas <= lastFloor(floor) && asks <= next);
}

/** A held HPA does not follow its floor down. If this fails, the next tick lifts the hold, and the HPA does. */
export async function lowerHeld(
  targets: Targets,
  target: ScaleTargetRef,
  from: number,
  to: number,
  context: Context,
): Promise<void> {
  const choose = ({ replicas, mode }: Reading) =>
    mayScale(mode) && replicas > to && replicas <= from ? to : undefined;
  await targets.update(target, choose, context).catch(() => {});
}
