import { type Duration, durationSchema, type Schema } from '@prescale/core';
import { type PlaceholdersOptions, schema as ofPlaceholders } from '../placeholders/options.js';

/** The options of `capacityBuffer`. */
export interface CapacityBufferOptions extends Pick<
  PlaceholdersOptions,
  'namespace' | 'kubeConfig' | 'nodeSelector' | 'tolerations'
> {
  /** The name of the CapacityBuffer, which prescale creates. */
  name: string;
  /** All the accelerators of one node, where `nodeSelector` allows several sizes. Default: any node that it selects. */
  requests?: PlaceholdersOptions['requests'];
  /** How long a node may take to join the cluster before it counts as a shortfall. Default: `20m`. */
  startTimeout?: Duration;
}

/** Karpenter gives a node 5 minutes to launch and 15 to register, and the Cluster Autoscaler 15 in all. */
export const START_TIMEOUT = '20m';

const like = (option: string, description: string): Schema => ({ ...ofPlaceholders.properties![option]!, description });

export const schema: Schema = {
  ...ofPlaceholders,
  description: 'Has Karpenter or the Cluster Autoscaler bring nodes early, by a CapacityBuffer',
  required: ['namespace', 'name', 'nodeSelector'],
  properties: {
    namespace: like('namespace', 'The namespace of the CapacityBuffer'),
    name: like('name', 'The name of the CapacityBuffer, which prescale creates'),
    nodeSelector: like('nodeSelector', 'The labels of the nodes to bring'),
    requests: ofPlaceholders.properties!.requests!,
    tolerations: ofPlaceholders.properties!.tolerations!,
    startTimeout: durationSchema(
      'How long a node may take to join before it is a shortfall',
      '1s',
      '1d',
      START_TIMEOUT,
    ),
  },
};
