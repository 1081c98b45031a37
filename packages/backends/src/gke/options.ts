import { type BusyHosts, type Duration, durationSchema, type Schema } from '@prescale/core';
import { checkGoogleOptions, type GoogleOptions, googleProperties, resourceSchema } from '../google/options.js';
import { checkKubeConfig, type KubeConfigLike } from '../kubernetes/client/options.js';
import { recordNamespaceSchema } from '../kubernetes/nodes/original-minimum.js';
import { checkBusyHosts } from '../shared/busy-hosts.js';
import { checkOrigin } from '../shared/options.js';

/** The options of `gke`. */
export interface GkeOptions extends GoogleOptions {
  /** The cluster's zone or region. */
  location: string;
  /** The name of the cluster. */
  cluster: string;
  /** The name of the node pool. */
  nodePool: string;
  /** An origin that replaces Compute Engine's, as `endpoint` replaces GKE's. Default: Google's. */
  computeEndpoint?: string;
  /** The host's own `KubeConfig`. Default: from `KUBECONFIG`, else `~/.kube/config`, else the pod's account, else none. */
  kubeConfig?: KubeConfigLike;
  /** Names nodes that must not be removed. With no kubeconfig, it is what allows the others to be. Default: none. */
  busyHosts?: BusyHosts;
  /** With the Cluster Autoscaler: your own minimum, in nodes over all zones. Default: the one that prescale found. */
  originalMinNodes?: number;
  /** The namespace of the ConfigMap that keeps your own minimum while the floor is raised. Default: `default`. */
  recordNamespace?: string;
  /** How long a node counts as starting, after which it is a shortfall. Default: `30m`. */
  startTimeout?: Duration;
  /** How long one call waits for a new minimum to apply, so as to set the size as well. Default: `10s`. */
  operationWait?: Duration;
}

export const DEFAULTS = {
  // Twice the Cluster Autoscaler's own limit, which does not allow for a driver's installation.
  startTimeout: '30m',
  // A third of the time that the loop gives a call.
  operationWait: '10s',
} as const;

export const schema: Schema = {
  type: 'object',
  description: 'Scales a node pool of Google Kubernetes Engine',
  required: ['project', 'location', 'cluster', 'nodePool'],
  additionalProperties: false,
  properties: {
    ...googleProperties,
    location: resourceSchema("The cluster's zone or region"),
    cluster: resourceSchema('The name of the cluster'),
    nodePool: resourceSchema('The name of the node pool'),
    computeEndpoint: { type: 'string', format: 'http-url', description: "An origin that replaces Compute Engine's" },
    originalMinNodes: {
      type: 'integer',
      minimum: 0,
      description:
        'With the Cluster Autoscaler: your own minimum over all zones, to which the floor returns. Default: the one that prescale found',
    },
    recordNamespace: recordNamespaceSchema,
    startTimeout: durationSchema(
      'How long a node counts as starting, after which it is a shortfall',
      '1m',
      '1d',
      DEFAULTS.startTimeout,
    ),
    operationWait: durationSchema(
      'How long one call waits for a new minimum to apply',
      '0s',
      '10m',
      DEFAULTS.operationWait,
    ),
  },
};

export function checkGkeOptions(options: GkeOptions): void {
  checkGoogleOptions(schema, options, ['kubeConfig', 'busyHosts']);
  checkOrigin('computeEndpoint', options.computeEndpoint);
  checkKubeConfig(options.kubeConfig);
  checkBusyHosts(options.busyHosts);
}
