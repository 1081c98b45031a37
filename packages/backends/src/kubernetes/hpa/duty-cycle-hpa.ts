import { checkOptions, optionError, type Schema } from '@prescale/core';
import { nameSchema } from '../client/options.js';

/** The options of `dutyCycleHpa`. */
export interface DutyCycleHpaOptions {
  /** The namespace of the Deployment. */
  namespace: string;
  /** The Deployment, which the HPA is named after. */
  name: string;
  /** The container that uses the GPUs. No other workload in the namespace may use that name. Default: `name`. */
  container?: string;
  /** The fewest replicas. Default: 1. */
  minReplicas?: number;
  /** The most replicas. */
  maxReplicas: number;
  /** The duty cycle to aim at, in percent of each card. Default: 70. */
  dutyCyclePercent?: number;
  /** The cards of one pod. Default: 1. */
  cardsPerPod?: number;
  /** The CPU use to aim at, in percent of the pods' requests. Default: 70. */
  cpuPercent?: number;
}

// 70% leaves room for demand to grow while further pods start.
const DEFAULTS = { minReplicas: 1, dutyCyclePercent: 70, cardsPerPod: 1, cpuPercent: 70 } as const;

/** As the Stackdriver adapter names it. */
const DUTY_CYCLE_METRIC = 'kubernetes.io|container|accelerator|duty_cycle';

const whole = (description: string): Schema => ({ type: 'integer', minimum: 1, description });

const schema: Schema = {
  type: 'object',
  description: "The manifest of an HPA on GKE's GPU duty cycle and on CPU",
  additionalProperties: false,
  required: ['namespace', 'name', 'maxReplicas'],
  properties: {
    namespace: nameSchema('The namespace of the Deployment'),
    name: nameSchema('The Deployment'),
    container: nameSchema('The container that uses the GPUs. Default: name'),
    minReplicas: { ...whole('The fewest replicas'), default: DEFAULTS.minReplicas },
    maxReplicas: whole('The most replicas'),
    dutyCyclePercent: {
      ...whole('The duty cycle to aim at, in percent'),
      maximum: 100,
      default: DEFAULTS.dutyCyclePercent,
    },
    cardsPerPod: { ...whole('The cards of one pod'), default: DEFAULTS.cardsPerPod },
    cpuPercent: { ...whole('The CPU use to aim at, in percent of the requests'), default: DEFAULTS.cpuPercent },
  },
};

/**
 * The manifest of an `autoscaling/v2` HPA on GKE's GPU duty cycle and on CPU. Whichever asks for more wins.
 *
 * It is a safety net to put under `hpa`. The pods must request CPU, and the cluster needs the Stackdriver adapter,
 * which clashes with any other server of `external.metrics.k8s.io`. GKE does not collect this metric under time-sharing
 * or MPS. It is tested with the real HPA controller and a fake adapter.
 */
export function dutyCycleHpa(options: DutyCycleHpaOptions): Record<string, unknown> {
  checkOptions(schema, options);
  const { namespace, name, container = name, minReplicas = DEFAULTS.minReplicas, maxReplicas } = options;
  const {
    dutyCyclePercent = DEFAULTS.dutyCyclePercent,
    cardsPerPod = DEFAULTS.cardsPerPod,
    cpuPercent = DEFAULTS.cpuPercent,
  } = options;
  if (maxReplicas < minReplicas) {
    throw optionError(['maxReplicas'], `must be at least minReplicas (${minReplicas}), not ${maxReplicas}`);
  }
  const matchLabels = { 'resource.labels.namespace_name': namespace, 'resource.labels.container_name': container };
  const external = {
    metric: { name: DUTY_CYCLE_METRIC, selector: { matchLabels } },
    // There is a series for each card, and the HPA divides their sum by the pods.
    target: { type: 'AverageValue', averageValue: `${dutyCyclePercent * cardsPerPod}` },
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
        {
          type: 'Resource',
          resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: cpuPercent } },
        },
      ],
    },
  };
}

/** The JSON Schema of the options. */
dutyCycleHpa.schema = schema;
