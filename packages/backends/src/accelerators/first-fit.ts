import { type Claim, fill, type Room } from './room.js';

/** Nodes that are alike, so that a million cost no more to fill than one. */
export interface Group {
  readonly room: Room;
  readonly nodes: number;
  /** Whether they hold something that the pool is needed for. */
  readonly isUsed: boolean;
  /** Whether they are yet to be ordered, or to start. */
  readonly isNew?: boolean;
}

/** Pods that are alike. */
export interface Batch {
  readonly claim: Claim;
  readonly pods: number;
}

/** Puts each pod on the first node where it fits. Gives the nodes afterwards, and how many pods fitted nowhere. */
export function firstFit(groups: readonly Group[], { claim, pods }: Batch): { groups: Group[]; left: number } {
  const after: Group[] = [];
  let left = pods;
  for (const group of groups) {
    let untouched = group.nodes;
    // Twice at most: for the nodes that fill up, and for the one that takes the rest.
    while (left > 0 && untouched > 0) {
      const { room, placed } = fill(group.room, claim, left);
      if (placed === 0) break;
      const nodes = Math.min(untouched, Math.floor(left / placed));
      after.push({ ...group, room, nodes, isUsed: true });
      left -= nodes * placed;
      untouched -= nodes;
    }
    if (untouched > 0) after.push(untouched === group.nodes ? group : { ...group, nodes: untouched });
  }
  return { groups: after, left };
}
