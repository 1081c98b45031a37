import { type Context, PrescaleError } from '@prescale/core';
import { createGoogleClient, type GoogleClient, type GoogleRequest } from '../google/client.js';
import type { Autoscaler } from './floor.js';
import type { Instance } from './instances.js';
import type { MigOptions } from './options.js';

/** The part of an `InstanceGroupManager` that prescale reads. */
export interface Group {
  readonly targetSize: number;
  readonly fingerprint?: string;
  readonly instanceTemplate?: string;
  readonly versions?: readonly { name?: string; instanceTemplate?: string; targetSize?: VersionSize }[];
  readonly distributionPolicy?: { zones?: readonly unknown[]; targetShape?: string };
  readonly updatePolicy?: {
    type?: string;
    instanceRedistributionType?: string;
    replacementMethod?: string;
    mostDisruptiveAllowedAction?: string;
  };
  readonly status?: {
    autoscaler?: string;
    isStable?: boolean;
    versionTarget?: { isReached?: boolean };
    stateful?: { hasStatefulConfig?: boolean };
  };
}

export interface VersionSize {
  fixed?: number;
  percent?: number;
}

/** The calls about one group. Writes are only described here: `Operations` sends them. */
export interface Compute {
  readonly client: GoogleClient;
  /** The path of the group's zone or region. */
  readonly scope: string;
  group(context: Context): Promise<Group>;
  instances(context: Context): Promise<Instance[]>;
  autoscalerOf(group: Group, context: Context): Promise<Autoscaler | undefined>;
  resize(size: number): GoogleRequest;
  deleteInstances(instances: readonly Instance[]): GoogleRequest;
  patchGroup(body: object): GoogleRequest;
  patchAutoscaler(autoscaler: Autoscaler, body: object): GoogleRequest;
}

/** The most instances that one request may delete. */
export const MAX_DELETIONS = 1000;

const SERVICE = { title: 'Compute Engine', origin: 'https://compute.googleapis.com', basePath: '/compute/v1/' };

export function createCompute(options: MigOptions): Compute {
  const { project, zone, region, name } = options;
  const client = createGoogleClient(SERVICE, options);
  const scope = `projects/${project}/${zone ? `zones/${zone}` : `regions/${region}`}`;
  const path = `${scope}/instanceGroupManagers/${name}`;

  return {
    client,
    scope,
    async group(context) {
      const group = await client.send<Group>({ path }, context);
      if (Number.isInteger(group.targetSize)) return group;
      throw new PrescaleError('invalid-response', `Compute Engine gave no size for the group ${name}`);
    },
    instances: (context) =>
      client.list({ method: 'POST', path: `${path}/listManagedInstances` }, 'managedInstances', context),
    async autoscalerOf({ status }, context) {
      if (!status?.autoscaler) return undefined;
      // Only the name is taken from the link, so that requests never leave the endpoint.
      const own = status.autoscaler.split('/').at(-1)!;
      const autoscaler = await client.send<Autoscaler>({ path: `${scope}/autoscalers/${own}` }, context);
      if (Number.isInteger(autoscaler.autoscalingPolicy?.maxNumReplicas)) return autoscaler;
      throw new PrescaleError('invalid-response', `Compute Engine gave no maximum for the autoscaler ${own}`);
    },
    resize: (size) => ({ method: 'POST', path: `${path}/resize`, query: { size } }),
    deleteInstances: (instances) => ({
      method: 'POST',
      path: `${path}/deleteInstances`,
      // Without the flag, one instance that is already going fails the whole request.
      body: { instances: instances.map(({ instance }) => instance), skipInstancesOnValidationError: true },
    }),
    patchGroup: (body) => ({ method: 'PATCH', path, body }),
    patchAutoscaler: ({ name }, body) => ({
      method: 'PATCH',
      path: `${scope}/autoscalers`,
      query: { autoscaler: name },
      body: { name, ...body },
    }),
  };
}
