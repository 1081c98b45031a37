import { type Context, isPrescaleError, type NodeShape, type PodShape } from '@prescale/core';
import { only } from '../../accelerators/quantity.js';
import { standingWarning } from '../../shared/standing-warning.js';
import type { Lister } from '../client/cached-reads.js';
import { isOnlyClaimed } from '../devices/classes.js';
import { hasClaims } from '../devices/demand.js';
import { deviceReader } from '../devices/devices.js';
import { type Inventory, podsIn, withDevices } from '../inventory/inventory.js';

type Shapes = Readonly<Record<string, PodShape>>;

/** Dynamic Resource Allocation, as a packer needs it. */
export interface ClaimedDevices {
  /** Counts devices in, if any pod claims one. It rejects if a workload does and they cannot be read. */
  fill(inventory: Inventory, shapes: Shapes, context: Context): Promise<Inventory>;
  /** The shapes with what they claim of a new node. */
  fit(shapes: Shapes, node: NodeShape | undefined, context: Context): Shapes;
}

export function claimedDevices(list: Lister): ClaimedDevices {
  const read = deviceReader(list);
  const [warnUnread, warnUnseen] = [standingWarning('claims-unread'), standingWarning('devices-unseen')];

  return {
    async fill(inventory, shapes, context) {
      const claimed = claimedIn(shapes);
      if (claimed.length === 0 && !podsIn(inventory).some(hasClaims)) return inventory;
      const devices = await read(context);
      if (!isPrescaleError(devices)) {
        warnUnread(undefined, context);
        // A node's other devices, such as network interfaces, would make it seem ready before its cards are.
        return withDevices(inventory, devices, (resource) => !isOnlyClaimed(resource) || claimed.includes(resource));
      }
      if (claimed.length > 0) throw devices;
      warnUnread(`The devices that other pods claim are not counted. ${devices.message}`, context);
      return inventory;
    },

    fit(shapes, node, context) {
      if (!node) return shapes;
      // Such a device may be reached over the network, or be left out of the option `node`.
      const unseen = claimedIn(shapes).filter((resource) => isOnlyClaimed(resource) && !node.allocatable[resource]);
      const message = `A new node is not known to have ${unseen.join(' or ')}, so claims on that set no limit. If they should, give it in the option node.allocatable`;
      warnUnseen(unseen.length > 0 ? message : undefined, context);
      const fitted = Object.entries(shapes).map(([name, shape]) => {
        const whole = only(node.allocatable, (resource) => shape.claims?.[resource] === 'all');
        const requests = only({ ...shape.requests, ...whole }, (resource) => !unseen.includes(resource));
        return [name, { ...shape, requests }] as const;
      });
      return Object.fromEntries(fitted);
    },
  };
}

const claimedIn = (shapes: Shapes): string[] => [
  ...new Set(Object.values(shapes).flatMap(({ claims = {} }) => Object.keys(claims))),
];
