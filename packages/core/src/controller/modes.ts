import type { Mode } from '../contracts/mode.js';
import type { Group } from './create-group.js';

/** For each loop by name: the mode in its options, and the one that it is in. */
export type Modes = ReadonlyMap<string, { readonly stated: Mode; readonly actual: Mode }>;

export function modesIn(groups: readonly Group[]): Modes {
  const entries = groups.flatMap(({ options: { workloads, pools }, members }) =>
    [...workloads, ...pools].map(
      ([, { name, mode = 'active' }], i) => [name, { stated: mode, actual: members[i]!.loop.mode }] as const,
    ),
  );
  return new Map(entries);
}

/** Puts new loops in the modes of those that they replace, so that a change of mode is announced as any other is. */
export function inheritModes(before: Modes, { members }: Group): void {
  for (const { name, loop } of members) loop.setMode(before.get(name)?.actual ?? loop.mode);
}

/** After an update: a mode that has changed in the options is set, and otherwise one from `setMode` stands. */
export function carryModesOver(before: Modes, group: Group): void {
  const after = modesIn([group]);
  for (const { name, loop } of group.members) {
    const [old, { stated }] = [before.get(name), after.get(name)!];
    loop.setMode(old?.stated === stated ? old.actual : stated);
  }
}
