import { type Context, type Notice, toPrescaleError } from '@prescale/core';
import { unverified } from '../shared/unverified.js';
import { createGoogleClient, type GoogleClient } from './client.js';
import type { GoogleOptions } from './options.js';

export const RESOURCE_MANAGER = {
  title: 'Resource Manager',
  origin: 'https://cloudresourcemanager.googleapis.com',
  basePath: '/v1/',
};

/** Finds out which permissions are missing. With an `endpoint` it asks nobody, as requests must not leave that. */
export async function checkPermissions(
  options: GoogleOptions,
  permissions: readonly string[],
  context: Context,
): Promise<Notice[]> {
  if (options.endpoint) return [unverified(permissions, 'an endpoint is set')];
  return testPermissions(createGoogleClient(RESOURCE_MANAGER, options), options.project, permissions, context);
}

/** Asks the project, since neither a node pool nor an instance group answers such a question. It takes no right. */
export async function testPermissions(
  client: GoogleClient,
  project: string,
  permissions: readonly string[],
  context: Context,
): Promise<Notice[]> {
  const request = { method: 'POST', path: `projects/${project}:testIamPermissions`, body: { permissions } } as const;
  try {
    const { permissions: held = [] } = await client.send<{ permissions?: string[] }>(request, context);
    return permissions
      .filter((permission) => !held.includes(permission))
      .map((permission) => ({
        level: 'error',
        code: 'permission-missing',
        message: `Missing permission: ${permission} in the project ${project}. Grant it in a role`,
        data: { permission, project },
      }));
  } catch (error) {
    if (context.signal.aborted) throw error;
    // Many projects do not have that API enabled, and scaling does not need it.
    return [unverified(permissions, `the question failed (${toPrescaleError(error).message})`)];
  }
}
