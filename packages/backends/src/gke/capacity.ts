import type { Capacity } from '@prescale/core';
import type { Refusal } from '../google/last-refusal.js';
import { stepOf } from './floor.js';
import { type Phase, shortfallOf } from './machines.js';
import type { State } from './state.js';
import { sumOf } from './zones.js';

/** `refusal` is why nodes that the floor asks for could not be ordered, if that is so. */
export function capacityOf(state: State, requested: number, refusal: Refusal | undefined): Capacity {
  const { machines, groups, zones, size, floor } = state;
  const count = (phase: Phase) => machines.filter((machine) => machine.phase === phase).length;
  const unordered = Math.max(0, requested - size);
  const unlisted = Math.max(0, Math.max(size, sumOf(groups)) - machines.length);
  const step = stepOf(zones.length, floor);
  const missing = shortfallOf(machines);
  const shortfall = refusal && unordered > 0 ? { ...refusal, count: unordered + (missing?.count ?? 0) } : missing;
  return {
    requested,
    desired: Math.max(requested, size, sumOf(groups)),
    isFloor: floor !== undefined,
    ready: count('ready'),
    starting: count('starting') + unlisted + (refusal ? 0 : unordered),
    ...(floor && { min: floor.original, max: floor.max }),
    ...(step > 1 && { step }),
    ...(shortfall && { shortfall }),
  };
}
