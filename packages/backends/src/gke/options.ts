import { type Duration, durationSchema, type Schema } from '@prescale/core';
import { checkObjects, type NodeGroupOptions, type RecordOptions, SCHEMAS } from '../cloud/options.js';
import { checkGoogleOptions, type GoogleOptions, googleProperties, resourceSchema } from '../google/options.js';
import { checkOrigin } from '../shared/options.js';

/** The options of `gke`. */
export interface GkeOptions extends GoogleOptions, NodeGroupOptions, RecordOptions {
  /** The cluster's zone or region. */
  location: string;
  /** The name of the cluster. */
  cluster: string;
  /** The name of the node pool. */
  nodePool: string;
  /** An origin that replaces Compute Engine's, as `endpoint` replaces GKE's. Default: Google's. */
  computeEndpoint?: string;
  /** How long one call waits for a new minimum to apply, so as to set the size as well. Default: `10s`. */
  operationWait?: Duration;
}

// A third of the time that the loop gives a call.
export const OPERATION_WAIT = '10s';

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
    ...SCHEMAS,
    operationWait: durationSchema(
      "How long one call waits for a new minimum to apply. Keep it below the loop's timeout",
      '0s',
      '10m',
      OPERATION_WAIT,
    ),
  },
};

export function checkGkeOptions(options: GkeOptions): void {
  checkGoogleOptions(schema, options, ['kubeConfig', 'busyHosts']);
  checkOrigin('computeEndpoint', options.computeEndpoint);
  checkObjects(options);
}
