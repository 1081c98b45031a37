import { checkOptions, type Context, optionError, PrescaleError, type Schema } from '@prescale/core';
import type { Cloud, CloudBackend, Machine, MachineGroup } from '../cloud-policy/cloud.js';
import { createPolicy } from '../cloud-policy/policy.js';
import { PHASES } from '../cloud-policy/remover.js';
import { createApi } from '../kubernetes/client/api.js';
import { labelsSchema } from '../kubernetes/objects/label-selector.js';
import { inCluster } from './in-cluster.js';
import { checkObjects, type NodeGroupOptions, SCHEMAS } from './options.js';

// The first three are required.
const CALLS = ['read', 'resize', 'remove', 'setMinimum', 'saveNote', 'protect', 'check'] as const;
const schema: Schema = {
  type: 'object',
  required: ['name'],
  properties: { ...SCHEMAS, name: { type: 'string' }, nodeLabels: { ...labelsSchema('Its nodes'), minProperties: 1 } },
};

/**
 * Makes a backend from a cloud's few calls, on the policy that `gke`, `mig`, `ack` and `asg` follow.
 *
 * It grows a group by its size, and shrinks it by removing idle machines by name. Under another autoscaler it moves
 * that one's minimum, and remembers the user's own. It reports orders that are stuck, and cancels them.
 *
 * - Broken machines go first, then starting ones, then ready ones, each from the largest zone. No other removal starts
 *   until that one shows, or for two minutes.
 * - Under an autoscaler it marks busy machines first. Without `protect`, the floor does not fall while a machine that
 *   is no node is busy.
 * - It takes an edit of the minimum for the user's new one, and restores that in mode `off`. The note is a short text
 *   of digits and slashes. Without `saveNote`, a restart keeps a raised floor, unless `originalMinNodes` is set.
 * - What is stuck is the machines that are `stuck` or `overdue`, and in a `shortage`, orders with no machine. A smaller
 *   size could cost a busy machine, so beside one, such orders only stop counting, and their machines are removed as
 *   they come.
 * - With `nodeLabels`, each node is found by its name, or by the end of its `providerID`, and is drained as `gke` does
 *   it.
 * - Without the cloud's own `check`, only the cluster and `busyHosts` are checked.
 *
 * @example
 * cloudBackend({ name: 'acme', read, resize, remove }, { busyHosts });
 */
export function cloudBackend<G extends MachineGroup>(cloud: Cloud<G>, options: NodeGroupOptions = {}): CloudBackend {
  for (const call of CALLS.slice(0, 3)) {
    if (typeof cloud?.[call] !== 'function') throw optionError([call], 'must be a function of the cloud');
  }
  const [{ name, nodeLabels }, { originalMinNodes, startTimeout }] = [cloud, options];
  checkOptions(schema, { name, nodeLabels, originalMinNodes, startTimeout });
  checkObjects(options);
  // Bound, as a spread would lose the methods of a class.
  const calls = Object.fromEntries(CALLS.map((call) => [call, cloud[call]?.bind(cloud)])) as unknown as Cloud<G>;
  const own = { ...calls, name, read: async (context: Context) => vetted(await cloud.read(context), name) };
  if (!nodeLabels) return createPolicy(own, options).backend;
  return createPolicy(inCluster({ ...own, nodeLabels }, createApi(options.kubeConfig), options), options).backend;
}

/** A count that is missing would otherwise be written back. */
function vetted<G extends MachineGroup>(group: G, name: string): G {
  const isKnown = (one: Machine) => one.id && [...PHASES, 'leaving'].includes(one.phase);
  const hasCounts = [group?.size, group?.min ?? 0, group?.max ?? 0].every(Number.isInteger);
  if (hasCounts && group.machines?.every(isKnown)) return group;
  throw new PrescaleError(
    'invalid-response',
    `${name} must read whole sizes, and machines that have an id and a phase`,
  );
}
