import { type Mode, stricterMode } from '../contracts/mode.js';
import type { Group } from './create-group.js';

/** For each loop by name: the mode in its options, and the one that it is in. */
export type Modes = ReadonlyMap<string, { readonly stated: Mode; readonly actual: Mode }>;

export function modesIn(groups: readonly Group[]): Modes {
  const entries = groups.flatMap(({ options: { workloads, pools }, loops }) =>
    [...workloads, ...pools].map(
      ([, { name, mode = 'active' }], i) => [name, { stated: mode, actual: loops[i]!.mode }] as const,
    ),
  );
  return new Map(entries);
}

/** Puts new loops in the modes of those that they replace, so that a change of mode is announced as any other is. */
export function inheritModes(before: Modes, { loops }: Group): void {
  for (const loop of loops) loop.setMode(before.get(loop.name)?.actual ?? loop.mode);
}

/**
 * After an update: a mode that has changed in the options is set, and otherwise one from `setMode` stands. The mode
 * that was last set for all restrains a newcomer, and never makes one write.
 */
export function carryModesOver(before: Modes, group: Group, forAll: Mode | undefined): void {
  const after = modesIn([group]);
  for (const loop of group.loops) {
    const [old, { stated }] = [before.get(loop.name), after.get(loop.name)!];
    if (old) loop.setMode(old.stated === stated ? old.actual : stated);
    else loop.setMode(stricterMode(stated, forAll));
  }
}
