import { PrescaleError } from '@prescale/core';
import type { Api } from './client/api.js';

/** Decides what becomes of a request: `apply` is the server's part, and may be called late, or never. */
export type Link = (verb: string, apply: () => unknown, context) => Promise<unknown>;

/** Objects of one kind in memory, with an API server's versions, preconditions and merge patches. */
export function createFakeApi() {
  const objects = new Map();
  let revision = 0;

  function existing(name: string, version?: string) {
    const object = objects.get(name);
    if (!object) throw new PrescaleError('not-found', `${name} is not there`);
    if (version && version !== object.metadata.resourceVersion) throw new PrescaleError('conflict', `${name} changed`);
    return object;
  }
  function put(object, uid = `uid-${++revision}`) {
    const stored = { ...object, metadata: { ...object.metadata, uid, resourceVersion: `${++revision}` } };
    objects.set(object.metadata.name, stored);
    return stored;
  }
  function patch(name: string, change) {
    const before = existing(name, change.metadata?.resourceVersion);
    const after = merge(before, change);
    return JSON.stringify(after) === JSON.stringify(before) ? before : put(after, before.metadata.uid);
  }
  function create(object) {
    if (objects.has(object.metadata.name)) throw new PrescaleError('conflict', `${object.metadata.name} exists`);
    return put(object);
  }
  function remove(name: string, { preconditions }) {
    if (objects.has(name) && existing(name, preconditions?.resourceVersion)) objects.delete(name);
  }
  function list({ labelSelector, fieldSelector }) {
    if (fieldSelector) return [objects.get(fieldSelector.replace('metadata.name=', ''))].filter(Boolean);
    const terms = labelSelector.split(',').map((term) => term.split('='));
    return [...objects.values()].filter(({ metadata: { labels = {} } }) =>
      terms.every(([key, value]) => key in labels && (value === undefined || labels[key] === value)),
    );
  }

  const connect = (link: Link = async (_, apply) => apply()) =>
    ({
      get: ({ name }, context) => link('get', () => existing(name), context),
      list: (_, query, context) => link('list', () => list(query), context),
      create: (_, object, context) => link('create', () => create(object), context),
      patch: ({ name }, change, context) => link('patch', () => patch(name, change), context),
      remove: ({ name }, options, context) => link('delete', () => remove(name, options), context),
    }) as Api;
  return { objects, connect, create, patch };
}

function merge(target, change) {
  if (typeof change !== 'object' || Array.isArray(change)) return change;
  const merged = { ...target };
  for (const [key, value] of Object.entries(change)) {
    if (value === null) delete merged[key];
    else if (value !== undefined) merged[key] = merge(merged[key], value);
  }
  return merged;
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number) {
  return () => {
    seed = (seed + 0x9e3779b9) | 0;
    const mixed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 0) / 2 ** 32;
  };
}
