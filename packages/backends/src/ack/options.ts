import { type BusyHosts, optionError, type Schema } from '@prescale/core';
import { checkKubeConfig, type KubeConfigLike } from '../kubernetes/client/options.js';
import { recordNamespaceSchema } from '../kubernetes/nodes/original-minimum.js';
import { checkBusyHosts } from '../shared/busy-hosts.js';
import { checkOptionsExcept, checkOrigin } from '../shared/options.js';
import type { AckCredentials } from './credentials.js';

/** The options of `ack`. */
export interface AckOptions {
  /** The cluster's region, such as `cn-hangzhou`. */
  region: string;
  /** The ID of the cluster, not its name. */
  clusterId: string;
  /** The ID of the node pool, not its name. */
  nodePoolId: string;
  /**
   * For a pool with auto scaling: your own `min_instances`, in nodes. The floor is never lowered past it, and `release`
   * returns to it. Default: the one that prescale found.
   */
  originalMinNodes?: number;
  /** The namespace of the ConfigMap that keeps your own minimum while the floor is raised. Default: `default`. */
  recordNamespace?: string;
  /** An origin that replaces Alibaba's. Default: `https://cs.{region}.aliyuncs.com`. */
  endpoint?: string;
  /** The host's own credentials. Default: the default chain of `@alicloud/credentials`. */
  credentials?: AckCredentials;
  /** The host's own `KubeConfig`. Default: from `KUBECONFIG`, else `~/.kube/config`, else the pod's account, else none. */
  kubeConfig?: KubeConfigLike;
  /** The nodes that prescale must not remove. Default: any may be drained and removed. */
  busyHosts?: BusyHosts;
}

function idSchema(description: string): Schema {
  return { type: 'string', description, pattern: '^[A-Za-z0-9][-A-Za-z0-9_]*$', patternHint: 'an Alibaba Cloud ID' };
}

export const schema: Schema = {
  type: 'object',
  description: 'Scales a node pool of Alibaba Cloud ACK',
  required: ['region', 'clusterId', 'nodePoolId'],
  additionalProperties: false,
  properties: {
    region: {
      type: 'string',
      description: "The cluster's region",
      pattern: '^[a-z]+(-[a-z0-9]+)+$',
      patternHint: 'a region, such as cn-hangzhou',
    },
    clusterId: idSchema('The ID of the cluster'),
    nodePoolId: idSchema('The ID of the node pool'),
    originalMinNodes: {
      type: 'integer',
      minimum: 0,
      description:
        'For a pool with auto scaling: your own min_instances, to which the floor returns. Default: the one that prescale found',
    },
    recordNamespace: recordNamespaceSchema,
    endpoint: { type: 'string', format: 'http-url', description: "An origin that replaces Alibaba's" },
  },
};

/** `checkOptions`, and what no schema can say. */
export function checkAckOptions(options: AckOptions): void {
  checkOptionsExcept(['credentials', 'kubeConfig', 'busyHosts'], schema, options);
  const { credentials } = options;
  checkOrigin('endpoint', options.endpoint);
  checkKubeConfig(options.kubeConfig);
  checkBusyHosts(options.busyHosts);
  if (credentials !== undefined && typeof credentials?.getCredential !== 'function') {
    throw optionError(['credentials'], 'must be an object with getCredential()');
  }
}
