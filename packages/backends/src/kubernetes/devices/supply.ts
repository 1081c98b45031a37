import { parseQuantities } from '../../accelerators/quantity.js';
import type { Node, Quantities } from '../objects/types.js';
import { resourceOfClass, selects } from './classes.js';
import type { DeviceClass, ResourceSlice } from './objects.js';

/** Gives a function that adds to a node's resources those of the devices in its slices which pass `isWanted`. */
export function deviceFiller(
  slices: readonly ResourceSlice[],
  classes: readonly DeviceClass[],
  isWanted: (resource: string) => boolean = () => true,
): (node: Node) => Node {
  const named = classes.map((one) => ({ one, resource: resourceOfClass(one.metadata.name, classes) }));
  const wanted = named.filter(({ resource }) => isWanted(resource));

  return (node) => {
    const counts: Record<string, number> = {};
    for (const { spec } of latest(slices.filter(({ spec }) => spec.nodeName === node.metadata.name))) {
      for (const device of spec.devices ?? []) {
        const resources = wanted.filter(({ one }) => selects(one, spec.driver, device)).map(({ resource }) => resource);
        for (const resource of new Set(resources)) counts[resource] = (counts[resource] ?? 0) + 1;
      }
    }
    // A device plugin beside the driver offers the same cards, and no more.
    const withDevices = (own: Quantities = {}): Quantities => {
      const amounts = parseQuantities(own);
      const more = Object.entries(counts).filter(([resource, count]) => count > (amounts[resource] ?? 0));
      return { ...own, ...Object.fromEntries(more.map(([resource, count]) => [resource, `${count}`])) };
    };
    const { capacity, allocatable } = node.status ?? {};
    return {
      ...node,
      status: { ...node.status, capacity: withDevices(capacity), allocatable: withDevices(allocatable) },
    };
  };
}

/** While a driver republishes a pool, the slices of the generation before are still there. */
function latest(slices: readonly ResourceSlice[]): ResourceSlice[] {
  return slices.filter(({ spec: { driver, pool } }) =>
    slices.every(
      ({ spec }) => spec.driver !== driver || spec.pool.name !== pool.name || spec.pool.generation <= pool.generation,
    ),
  );
}
