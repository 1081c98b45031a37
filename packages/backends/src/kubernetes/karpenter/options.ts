import { type Duration, durationSchema, type Schema } from '@prescale/core';
import { type KubernetesOptions, nameSchema } from '../client/options.js';

/** The options of `karpenter`. */
export interface KarpenterOptions extends Pick<KubernetesOptions, 'kubeConfig'> {
  /** The name of a NodePool that has `spec.replicas`. */
  nodePool: string;
  /** How long a node may take to join the cluster before it counts as a shortfall. Default: `20m`. */
  startTimeout?: Duration;
}

/** Karpenter gives a node 5 minutes to launch, and 15 to register. */
export const START_TIMEOUT = '20m';

export const schema: Schema = {
  type: 'object',
  description: 'Sets the nodes of a static Karpenter NodePool',
  required: ['nodePool'],
  additionalProperties: false,
  properties: {
    nodePool: nameSchema('The name of a NodePool that has spec.replicas'),
    startTimeout: durationSchema(
      'How long a node may take to join before it is a shortfall',
      '1s',
      '1d',
      START_TIMEOUT,
    ),
  },
};
