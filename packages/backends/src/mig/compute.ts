import { type Context, PrescaleError } from '@prescale/core';
import { createGoogleClient, type GoogleRequest } from '../google/client.js';
import { COMPUTE_ENGINE, type GroupCalls, groupCalls } from '../google/group.js';
import type { Instance } from '../google/instances.js';
import type { Autoscaler } from './floor.js';
import type { MigOptions } from './options.js';

/** The part of an `InstanceGroupManager` that prescale reads. */
export interface Group {
  readonly targetSize: number;
  readonly fingerprint?: string;
  readonly description?: string;
  readonly instanceTemplate?: string;
  readonly versions?: readonly { name?: string; instanceTemplate?: string; targetSize?: VersionSize }[];
  readonly distributionPolicy?: { zones?: readonly { zone?: string }[]; targetShape?: string };
  readonly updatePolicy?: {
    type?: string;
    minimalAction?: string;
    maxUnavailable?: VersionSize;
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

/** Adds what only a group of the user's own is asked. */
export interface Compute extends GroupCalls<Group> {
  autoscalerOf(group: Group, context: Context): Promise<Autoscaler | undefined>;
  patchGroup(body: object): GoogleRequest;
  /** Brings these instances to the group's versions. */
  applyUpdates(instances: readonly Instance[], minimalAction: string | undefined): GoogleRequest;
  patchAutoscaler(autoscaler: Autoscaler, body: object): GoogleRequest;
}

export const OPERATION_CODES = { failed: 'mig-operation-failed', unread: 'mig-operation-unread' } as const;

export function createCompute(options: MigOptions): Compute {
  const { project, zone, region, name } = options;
  const client = createGoogleClient(COMPUTE_ENGINE, options);
  const scope = `projects/${project}/${zone ? `zones/${zone}` : `regions/${region}`}`;
  const calls = groupCalls<Group>(client, scope, name);

  return {
    ...calls,
    async autoscalerOf({ status }, context) {
      if (!status?.autoscaler) return undefined;
      // Only the name is taken from the link, so that requests never leave the endpoint.
      const own = status.autoscaler.split('/').at(-1)!;
      const autoscaler = await client.send<Autoscaler>({ path: `${scope}/autoscalers/${own}` }, context);
      if (Number.isInteger(autoscaler.autoscalingPolicy?.maxNumReplicas)) return autoscaler;
      throw new PrescaleError('invalid-response', `Compute Engine gave no maximum for the autoscaler ${own}`);
    },
    patchGroup: (body) => ({ method: 'PATCH', path: calls.path, body }),
    applyUpdates: (instances, minimalAction) => ({
      method: 'POST',
      path: `${calls.path}/applyUpdatesToInstances`,
      body: { instances: instances.map(({ instance }) => instance), minimalAction },
    }),
    patchAutoscaler: ({ name }, body) => ({
      method: 'PATCH',
      path: `${scope}/autoscalers`,
      query: { autoscaler: name },
      body: { name, ...body },
    }),
  };
}
