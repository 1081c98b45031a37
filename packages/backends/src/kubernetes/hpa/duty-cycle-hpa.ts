import { checkOptions, optionError, type Schema } from '@prescale/core';
import { nameSchema } from '../client/options.js';

/** The Deployment to scale, and the HPA's bounds and targets. */
export interface DutyCycleHpaOptions {
  namespace: string;
  /** The Deployment, which the HPA is named after. */
  name: string;
  /** The container that uses the GPUs. No other workload in the namespace may use that name. Default: `name`. */
  container?: string;
  /** Default 1. */
  minReplicas?: number;
  maxReplicas: number;
  /** The duty cycle to aim at, in percent of each card. Default 70. */
  dutyCycle?: number;
  /** Default 1. */
  gpusPerPod?: number;
  /** The CPU use to aim at, in percent of the pods' requests. Default 70. */
  cpu?: number;
}

/** As the Stackdriver adapter names it. */
const DUTY_CYCLE_METRIC = 'kubernetes.io|container|accelerator|duty_cycle';

const whole = (description: string): Schema => ({ type: 'integer', minimum: 1, description });

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['namespace', 'name', 'maxReplicas'],
  properties: {
    namespace: nameSchema('The namespace of the Deployment'),
    name: nameSchema('The Deployment'),
    container: nameSchema('The container that uses the GPUs'),
    minReplicas: whole('The fewest replicas'),
    maxReplicas: whole('The most replicas'),
    dutyCycle: { ...whole('The duty cycle to aim at, in percent'), maximum: 100 },
    gpusPerPod: whole('The cards of one pod'),
    cpu: whole('The CPU use to aim at, in percent of the requests'),
  },
};

/** The manifest of an `autoscaling/v2` HPA on GKE's GPU duty cycle and on CPU. Whichever asks for more wins. */
export function dutyCycleHpa(options: DutyCycleHpaOptions): Record<string, unknown> {
  checkOptions(schema, options);
  const { namespace, name, container = name, minReplicas = 1, maxReplicas } = options;
  const { dutyCycle = 70, gpusPerPod = 1, cpu = 70 } = options;
  if (maxReplicas < minReplicas) {
    throw optionError(['maxReplicas'], `must be at least minReplicas (${minReplicas}), not ${maxReplicas}`);
  }
  const matchLabels = { 'resource.labels.namespace_name': namespace, 'resource.labels.container_name': container };
  const external = {
    metric: { name: DUTY_CYCLE_METRIC, selector: { matchLabels } },
    // There is a series for each card, and the HPA divides their sum by the pods.
    target: { type: 'AverageValue', averageValue: `${dutyCycle * gpusPerPod}` },
  };
  return {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata: { namespace, name },
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
      minReplicas,
      maxReplicas,
      metrics: [
        { type: 'External', external },
        { type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: cpu } } },
      ],
    },
  };
}
dutyCycleHpa.schema = schema;
