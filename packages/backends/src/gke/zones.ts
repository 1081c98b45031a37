/** What the arithmetic of zones needs to know of an instance group. */
export interface Part {
  readonly zone: string;
  readonly size: number;
  readonly isGreen: boolean;
}

/** How to grow: every zone to one size, or some groups to sizes of their own. */
export type Growth<Group> = { readonly perZone: number } | { readonly sizes: ReadonlyMap<Group, number> };

export const sumOf = (groups: readonly Part[]): number => groups.reduce((sum, { size }) => sum + size, 0);

/** A blue-green upgrade has each node twice for a while, and the copy is not more capacity. */
function sizeIn(zone: string, groups: readonly Part[]): number {
  const half = (isGreen: boolean) => sumOf(groups.filter((group) => group.zone === zone && group.isGreen === isGreen));
  return Math.max(half(false), half(true));
}

export function sizeOf(groups: readonly Part[]): number {
  return [...new Set(groups.map(({ zone }) => zone))].reduce((sum, zone) => sum + sizeIn(zone, groups), 0);
}

export function isMidUpgrade(groups: readonly Part[]): boolean {
  return groups.some(({ isGreen }) => isGreen) && groups.some(({ isGreen }) => !isGreen);
}

/**
 * GKE sets every zone to the same size, which would take busy nodes from a zone that is already larger: 5, 0 and 1 set
 * to 3 loses two. The smallest groups then get the new nodes, one by one.
 */
export function planGrowth<Group extends Part>(
  groups: readonly Group[],
  zones: readonly string[],
  total: number,
): Growth<Group> {
  const perZone = total / zones.length;
  // A zone whose group is not listed may be the larger one.
  const isEveryZoneSeen = zones.every((zone) => groups.some((group) => group.zone === zone));
  const shrinksNone = isEveryZoneSeen && groups.every(({ zone }) => sizeIn(zone, groups) <= perZone);
  if (Number.isInteger(perZone) && shrinksNone) return { perZone };

  const sizes = new Map<Group, number>();
  const planned = (group: Group) => sizes.get(group) ?? group.size;
  const open = groups.filter(({ zone }) => zones.includes(zone));
  for (let size = sizeOf(groups); size < total && open.length > 0; size++) {
    const smallest = open.reduce((least, group) => (planned(group) < planned(least) ? group : least));
    sizes.set(smallest, planned(smallest) + 1);
  }
  return { sizes };
}
