import type { Schema } from '@prescale/core';
import { requireMethods } from '@prescale/core/internal';
import { checkObjects, type NodeGroupOptions, type RecordOptions, SCHEMAS } from '../cloud/options.js';
import { checkOptionsExcept, checkOrigin } from '../shared/options.js';
import type { AckCredentials } from './credentials.js';

/** The options of `ack`. */
export interface AckOptions extends RecordOptions, Pick<NodeGroupOptions, 'kubeConfig'> {
  /** The cluster's region, such as `cn-hangzhou`. */
  region: string;
  /** The ID of the cluster, not its name. */
  clusterId: string;
  /** The ID of the node pool, not its name. */
  nodePoolId: string;
  /** An origin that replaces Alibaba's. Default: `https://cs.{region}.aliyuncs.com`. */
  endpoint?: string;
  /** The host's own credentials. Default: the default chain of `@alicloud/credentials`. */
  credentials?: AckCredentials;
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
    originalMinNodes: SCHEMAS.originalMinNodes,
    recordNamespace: SCHEMAS.recordNamespace,
    endpoint: { type: 'string', format: 'http-url', description: "An origin that replaces Alibaba's" },
  },
};

/** `checkOptions`, and what no schema can say. */
export function checkAckOptions(options: AckOptions): void {
  checkOptionsExcept(['credentials', 'kubeConfig', 'busyHosts'], schema, options);
  const { credentials } = options;
  checkOrigin('endpoint', options.endpoint);
  checkObjects(options);
  if (credentials !== undefined) requireMethods(['credentials'], credentials, 'a source of keys', ['getCredential']);
}
