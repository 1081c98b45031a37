import { type Labels, optionError, type Schema } from '@prescale/core';
import { checkObjects, type NodeGroupOptions, SCHEMAS } from '../cloud/options.js';
import { checkLabelKeys, labelsSchema } from '../kubernetes/objects/label-selector.js';
import type { AwsCredentials } from '../shared/aws-credentials.js';
import { checkOptionsExcept, checkOrigin, textSchema } from '../shared/options.js';

/** The options of `asg`. Give either `name`, or `cluster` and `nodeGroup`. */
export interface AsgOptions extends NodeGroupOptions {
  /** The group's region, such as `us-east-1`. */
  region: string;
  /** The name of the Auto Scaling group. */
  name?: string;
  /** With `nodeGroup`: the name of the EKS cluster. */
  cluster?: string;
  /** The name of a managed node group of EKS, whose Auto Scaling group is found by its tags. */
  nodeGroup?: string;
  /** For instances that are Kubernetes nodes: labels that only they have. Default: that of `nodeGroup`. */
  nodeLabels?: Labels;
  /** Whether another autoscaler sets the size. Default: if the group has a scaling policy or a Cluster Autoscaler. */
  autoscaler?: boolean;
  /** An origin that replaces Auto Scaling's, such as a VPC endpoint. Default: AWS's. */
  endpoint?: string;
  /** An origin that replaces EC2's. Default: AWS's. */
  ec2Endpoint?: string;
  /** The host's own credentials. Default: the default chain of AWS's SDK. */
  credentials?: AwsCredentials;
}

export const schema: Schema = {
  type: 'object',
  description: 'Scales an EC2 Auto Scaling group, or that of an EKS node group',
  required: ['region'],
  additionalProperties: false,
  properties: {
    region: {
      type: 'string',
      description: "The group's region",
      pattern: '^[a-z]+(-[a-z]+)+-[0-9]+$',
      patternHint: 'a region of AWS, such as us-east-1',
    },
    name: textSchema('The name of the Auto Scaling group. Give it, or cluster and nodeGroup'),
    cluster: textSchema('The name of the EKS cluster'),
    nodeGroup: textSchema('The name of a managed node group of EKS'),
    nodeLabels: {
      ...labelsSchema(
        'For instances that are Kubernetes nodes: labels that only they have. Default: that of nodeGroup',
      ),
      minProperties: 1,
    },
    autoscaler: {
      type: 'boolean',
      description:
        'Whether another autoscaler sets the size. Default: if the group has a scaling policy or a Cluster Autoscaler',
    },
    originalMinNodes: SCHEMAS.originalMinNodes,
    startTimeout: SCHEMAS.startTimeout,
    endpoint: { type: 'string', format: 'http-url', description: "An origin that replaces Auto Scaling's" },
    ec2Endpoint: { type: 'string', format: 'http-url', description: "An origin that replaces EC2's" },
  },
};

/** `checkOptions`, and what no schema can say. */
export function checkAsgOptions(options: AsgOptions): void {
  checkOptionsExcept(['credentials', 'kubeConfig', 'busyHosts'], schema, options);
  const { name, cluster, nodeGroup, credentials } = options;
  checkObjects(options);
  checkLabelKeys('nodeLabels', options.nodeLabels);
  checkOrigin('endpoint', options.endpoint);
  checkOrigin('ec2Endpoint', options.ec2Endpoint);
  if (name && (cluster ?? nodeGroup)) throw optionError(['name'], 'cannot be given together with cluster or nodeGroup');
  if (!name && !nodeGroup)
    throw optionError(
      [cluster ? 'nodeGroup' : 'name'],
      cluster ? 'is required with cluster' : 'or nodeGroup is required',
    );
  if (nodeGroup && !cluster) throw optionError(['cluster'], 'is required with nodeGroup');
  if (credentials !== undefined && typeof credentials !== 'function') {
    throw optionError(['credentials'], 'must be a function that gives keys, such as fromIni()');
  }
}
