import { checkOptions, optionError } from '@prescale/core';
import type { Cloud, CloudBackend, MachineGroup } from '../cloud-policy/cloud.js';
import { createPolicy } from '../cloud-policy/policy.js';
import { createApi } from '../kubernetes/client/api.js';
import { inCluster } from './in-cluster.js';
import { checkObjects, type NodeGroupOptions, SCHEMAS } from './options.js';

/**
 * Makes a backend from a cloud's few calls, on the policy that `gke`, `mig`, `ack` and `asg` follow.
 *
 * It grows a group by its size, and shrinks it by removing idle machines by name. Under another autoscaler it moves
 * that one's minimum, and remembers the user's own. It reports orders that are stuck, and cancels them.
 *
 * @example
 * cloudBackend({ name: 'acme', read, resize, remove }, { busyHosts });
 */
export function cloudBackend<G extends MachineGroup>(cloud: Cloud<G>, options: NodeGroupOptions = {}): CloudBackend {
  for (const method of ['read', 'resize', 'remove'] as const) {
    if (typeof cloud?.[method] !== 'function') throw optionError(['cloud', method], 'must be a function');
  }
  const { name, nodeLabels } = cloud;
  const { originalMinNodes, startTimeout } = options;
  const properties = { ...SCHEMAS, name: { type: 'string', minLength: 1 } } as const;
  checkOptions({ type: 'object', required: ['name'], properties }, { name, originalMinNodes, startTimeout });
  checkObjects(options);
  if (!nodeLabels) return createPolicy(cloud, options).backend;
  return createPolicy(inCluster(bound(cloud, nodeLabels), createApi(options.kubeConfig), options), options).backend;
}

/** A spread would lose the methods of a class. */
function bound<G extends MachineGroup>(cloud: Cloud<G>, nodeLabels: NonNullable<Cloud['nodeLabels']>) {
  const methods = ['read', 'resize', 'remove', 'setMinimum', 'saveNote', 'protect', 'check'] as const;
  const calls = Object.fromEntries(methods.map((method) => [method, cloud[method]?.bind(cloud)]));
  return { ...(calls as unknown as Cloud<G>), name: cloud.name, nodeLabels };
}
