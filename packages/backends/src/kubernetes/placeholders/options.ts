import { type Duration, durationSchema, type Labels, optionError, type Schema } from '@prescale/core';
import { amountOf } from '../../accelerators/quantity.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { checkLabelKeys, labelsSchema } from '../objects/label-selector.js';

/** The options of `placeholders`. */
export interface PlaceholdersOptions extends KubernetesOptions {
  /** What the pods' names begin with. */
  name: string;
  /** The labels of the nodes that they are to bring. */
  nodeSelector: Labels;
  /** What each one holds, as in a container's `resources`: all the accelerators of one node. */
  requests: Readonly<Record<string, string | number>>;
  /** As in a pod. A taint named after a requested resource is tolerated anyway. Default: no others. */
  tolerations?: readonly Readonly<Record<string, string | number>>[];
  /** A PriorityClass with a value from -10 to -1. Default: `prescale-placeholder`. */
  priorityClassName?: string;
  /** An image that does nothing. Default: `registry.k8s.io/pause:3.10`. */
  image?: string;
  /** How long one may wait for a node before it counts as a shortfall. Default: `1h`. */
  startTimeout?: Duration;
}

export const DEFAULTS = {
  priorityClassName: 'prescale-placeholder',
  image: 'registry.k8s.io/pause:3.10',
  startTimeout: '1h',
} as const;

const toleration: Schema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    key: { type: 'string', description: 'The key of the taint' },
    operator: { type: 'string', description: 'Equal or Exists' },
    value: { type: 'string', description: 'The value of the taint, for Equal' },
    effect: { type: 'string', description: 'The effect of the taint, such as NoSchedule' },
    tolerationSeconds: { type: 'integer', description: 'How long a NoExecute taint is tolerated, in seconds' },
  },
};

export const schema: Schema = {
  type: 'object',
  description: "Has the cluster's own node autoscaler bring nodes early, by pods that real ones preempt",
  required: ['namespace', 'name', 'nodeSelector', 'requests'],
  additionalProperties: false,
  properties: {
    namespace: nameSchema('The namespace of the placeholder pods'),
    name: {
      ...nameSchema("What the pods' names begin with"),
      pattern: '^[a-z0-9]([-a-z0-9]{0,48}[a-z0-9])?$',
      patternHint: 'up to 50 lower-case letters, digits and hyphens',
    },
    nodeSelector: { ...labelsSchema('The labels of the nodes that the pods are to bring'), minProperties: 1 },
    requests: {
      type: 'object',
      minProperties: 1,
      description: 'What each pod holds: all the accelerators of one node',
    },
    tolerations: {
      type: 'array',
      items: toleration,
      description: 'As in a pod. A taint named after a requested resource is tolerated anyway',
    },
    priorityClassName: {
      ...nameSchema('A PriorityClass with a value from -10 to -1'),
      default: DEFAULTS.priorityClassName,
    },
    image: { type: 'string', minLength: 1, default: DEFAULTS.image, description: 'An image that does nothing' },
    startTimeout: durationSchema(
      'How long a pod may wait for a node before it is a shortfall',
      '1s',
      '1d',
      DEFAULTS.startTimeout,
    ),
  },
};

export function checkPlaceholdersOptions(options: Partial<PlaceholdersOptions>, against: Schema = schema): void {
  checkKubernetesOptions(against, options);
  checkLabelKeys('nodeSelector', options.nodeSelector);
  const odd = Object.entries(options.requests ?? {}).find(([, quantity]) => !(amountOf(quantity) > 0))?.[0];
  if (odd !== undefined) throw optionError(['requests', odd], 'must be a quantity above 0, such as 4 or 16Gi');
}
