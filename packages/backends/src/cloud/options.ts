import { type Duration, durationSchema, type Schema } from '@prescale/core';
import type { CloudOptions } from '../cloud-policy/cloud.js';
import { checkKubeConfig, type KubeConfigLike, nameSchema } from '../kubernetes/client/options.js';
import { checkBusyHosts } from '../shared/busy-hosts.js';

/** What a user may tell the backend of a group whose machines are Kubernetes nodes. */
export interface NodeGroupOptions extends CloudOptions {
  /** The host's own `KubeConfig`. Default: from `KUBECONFIG`, else `~/.kube/config`, else the pod's account, else none. */
  kubeConfig?: KubeConfigLike;
  /** How long a node counts as starting, after which it is a shortfall. Default: `30m`. */
  startTimeout?: Duration;
}

/** For a cloud that has no place of its own for a note. */
export interface RecordOptions extends CloudOptions {
  /** The namespace of the ConfigMap that keeps your own minimum while the floor is raised. Default: `default`. */
  recordNamespace?: string;
}

// Twice the Cluster Autoscaler's own limit, which does not allow for a driver's installation.
export const START_TIMEOUT = '30m';
export const RECORD_NAMESPACE = 'default';

export const SCHEMAS = {
  originalMinNodes: {
    type: 'integer',
    minimum: 0,
    description:
      'Under an autoscaler: your own minimum over all zones, to which the floor returns. Default: the one that prescale found',
  },
  recordNamespace: {
    ...nameSchema('The namespace of the ConfigMap that keeps your own minimum'),
    default: RECORD_NAMESPACE,
  },
  startTimeout: durationSchema(
    'How long a node counts as starting, after which it is a shortfall',
    '1m',
    '1d',
    START_TIMEOUT,
  ),
} satisfies Record<string, Schema>;

/** For the options that hold a host's objects, which no schema can describe. */
export function checkObjects({ kubeConfig, busyHosts }: NodeGroupOptions): void {
  checkKubeConfig(kubeConfig);
  checkBusyHosts(busyHosts);
}
