import { type Context, PrescaleError } from '@prescale/core';
import type { GoogleClient, GoogleRequest, GoogleService } from './client.js';
import type { Instance } from './instances.js';

export const COMPUTE_ENGINE: GoogleService = {
  title: 'Compute Engine',
  origin: 'https://compute.googleapis.com',
  basePath: '/compute/v1/',
};

/** The most instances that one request may delete. */
export const MAX_DELETIONS = 1000;

interface Sized {
  readonly targetSize: number;
}

/** The calls about one managed instance group. Writes are only described here: `Operations` sends them. */
export interface GroupCalls<Group extends Sized = Sized> {
  readonly client: GoogleClient;
  /** The path of the group's zone or region. */
  readonly scope: string;
  readonly path: string;
  group(context: Context): Promise<Group>;
  instances(context: Context): Promise<Instance[]>;
  resize(size: number): GoogleRequest;
  /** All of them have a URL, or none has. */
  deleteInstances(instances: readonly Instance[]): GoogleRequest;
}

export function groupCalls<Group extends Sized>(client: GoogleClient, scope: string, name: string): GroupCalls<Group> {
  const path = `${scope}/instanceGroupManagers/${name}`;
  return {
    client,
    scope,
    path,
    async group(context) {
      const group = await client.send<Group>({ path }, context);
      if (Number.isInteger(group.targetSize)) return group;
      throw new PrescaleError('invalid-response', `Compute Engine gave no size for the group ${name}`);
    },
    async instances(context) {
      const request = { method: 'POST', path: `${path}/listManagedInstances` } as const;
      const listed = await client.list<Instance>(request, 'managedInstances', context);
      // An instance comes twice if the list shifts between pages.
      return [...new Map(listed.map((instance) => [instance.name, instance])).values()];
    },
    resize: (size) => ({ method: 'POST', path: `${path}/resize`, query: { size } }),
    deleteInstances: (instances) => ({
      method: 'POST',
      path: `${path}/deleteInstances`,
      // Without the flag, one instance that is already going fails the whole request.
      body: { instances: instances.map((one) => one.instance ?? one.name), skipInstancesOnValidationError: true },
    }),
  };
}
