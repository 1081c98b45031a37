import { type Context, PrescaleError } from '@prescale/core';
import { createGoogleClient } from '../google/client.js';
import { COMPUTE_ENGINE, type GroupCalls, groupCalls } from '../google/group.js';
import { type Fleet, fleetOf, type Instance } from '../google/instances.js';
import { createOperations, type Operations } from '../google/operations.js';
import type { NodePool } from './container.js';
import { OPERATION_CODES } from './operations.js';
import type { GkeOptions } from './options.js';

/** One of a pool's instance groups, as it will be once the writes that it has accepted show. */
export interface Group {
  readonly zone: string;
  readonly size: number;
  readonly fleet: Fleet;
  /** The new half of a blue-green upgrade. */
  readonly isGreen: boolean;
  /** Has a write that may not show yet. */
  readonly isChanging: boolean;
  /** Why a write has failed since the last read. */
  readonly failure?: PrescaleError;
  resize(size: number, context: Context): Promise<void>;
  /** The size falls by as many. */
  remove(instances: readonly Instance[], context: Context): Promise<void>;
}

// Only names are taken from a link, so that requests never leave the endpoint.
const LINK = /(?:^|\/)(projects\/\w[-\w.:]*\/zones\/([-\w]+))\/instanceGroup(?:Manager)?s\/([-\w]+)$/;

/** Returns a function that reads the groups of a pool, and follows the writes to them from one call to the next. */
export function createGroupReader(options: GkeOptions): (pool: NodePool, context: Context) => Promise<Group[]> {
  const client = createGoogleClient(COMPUTE_ENGINE, { ...options, endpoint: options.computeEndpoint });
  const known = new Map<string, { zone: string; calls: GroupCalls; operations: Operations }>();

  function connect(url: string) {
    const [, scope, zone, name] = LINK.exec(url) ?? [];
    if (!scope || !zone || !name)
      throw new PrescaleError('invalid-response', 'GKE gave a link that names no instance group');
    const calls = groupCalls(client, scope, name);
    const group = { zone, calls, operations: createOperations(calls, OPERATION_CODES) };
    known.set(url, group);
    return group;
  }

  // In this order, so that a deletion which lands between two reads shows in the size, and is not made again.
  async function read(url: string, isGreen: boolean, context: Context): Promise<Group> {
    const { zone, calls, operations } = known.get(url) ?? connect(url);
    const { open, failure } = await operations.follow(context);
    const going = new Set(open.flatMap(({ deletes = [] }) => deletes));
    const staying = (await calls.instances(context)).filter(({ name }) => !going.has(name));
    const fleet = fleetOf(staying);
    const { targetSize } = await calls.group(context);
    const size = open.at(-1)?.requested ?? targetSize;
    return {
      zone,
      size,
      fleet,
      isGreen,
      isChanging: open.length > 0,
      failure,
      resize: (requested, context) => operations.send(calls.resize(requested), { requested }, context),
      remove: (instances, context) => operations.remove(instances, (count) => Math.max(0, size - count), context),
    };
  }

  return async ({ instanceGroupUrls: urls = [], updateInfo, status = 'unknown' }, context) => {
    if (urls.length === 0) {
      const code = status === 'PROVISIONING' ? 'busy' : 'invalid-response';
      throw new PrescaleError(code, `GKE lists no instance group for the node pool, whose status is ${status}`);
    }
    for (const url of known.keys()) if (!urls.includes(url)) known.delete(url);
    const green = updateInfo?.blueGreenInfo?.greenInstanceGroupUrls ?? [];
    return Promise.all(urls.map((url) => read(url, green.includes(url), context)));
  };
}
