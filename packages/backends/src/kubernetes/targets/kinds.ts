import { type Context, PrescaleError } from '@prescale/core';
import { type Api, type Collection, groupOf, type Item } from '../client/api.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import { remedyFor } from './serving-kinds.js';

/** Where the objects of one kind are served. */
export type Resource = Omit<Collection, 'namespace'>;

/** The scalable kinds that every cluster has, which need neither an `apiVersion` nor discovery. */
export const BUILT_IN_KINDS: ReadonlyMap<string, Resource> = new Map([
  ['Deployment', { apiVersion: 'apps/v1', plural: 'deployments' }],
  ['StatefulSet', { apiVersion: 'apps/v1', plural: 'statefulsets' }],
  ['ReplicaSet', { apiVersion: 'apps/v1', plural: 'replicasets' }],
  ['ReplicationController', { apiVersion: 'v1', plural: 'replicationcontrollers' }],
]);

export const scaleOf = (target: Item): Item => ({ ...target, subresource: 'scale' });

/** Asks the API server, unless the kind is built in. */
export async function findResource(api: Api, target: ScaleTargetRef, context: Context): Promise<Resource> {
  const { kind, apiVersion: given } = target;
  const builtIn = BUILT_IN_KINDS.get(kind);
  if (builtIn && (!given || groupOf(given) === groupOf(builtIn.apiVersion))) return builtIn;

  const apiVersion = given || 'v1';
  const resources = await api.discover(apiVersion, context);
  const plural = resources.find((resource) => resource.kind === kind && !resource.name.includes('/'))?.name;
  if (!plural) throw new PrescaleError('not-found', `The API ${apiVersion} has no kind ${kind}`);
  if (!resources.some(({ name }) => name === `${plural}/scale`)) {
    const remedy = remedyFor(target);
    const message = `The kind ${kind} has no /scale subresource${remedy ? `. ${remedy}` : ', so it cannot be scaled'}`;
    throw new PrescaleError('unsupported-target', message);
  }
  return { apiVersion, plural };
}
