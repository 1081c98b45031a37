import { type Context, type Notice, PrescaleError } from '@prescale/core';
import { type Api, type Collection, groupOf, type Item, resourceOf } from './api.js';
import { isUnserved } from './unserved.js';

/** One verb on one resource, as a Role grants it. */
export interface Right {
  readonly verb: string;
  readonly on: Collection & Partial<Item>;
  /** For an optional right: what it is for, as in "It is needed only to ...". */
  readonly onlyTo?: string;
}

const REVIEWS = { apiVersion: 'authorization.k8s.io/v1', plural: 'selfsubjectaccessreviews' };

/** A right for each of `verbs`. */
export function rightsTo(verbs: readonly string[], on: Right['on'], onlyTo?: string): Right[] {
  return verbs.map((verb) => ({ verb, on, onlyTo }));
}

/** Asks the API server about each right, which stores nothing. A missing one is an error, or if optional a warning. */
export async function checkRights(api: Api, rights: readonly Right[], context: Context): Promise<Notice[]> {
  const missing: Notice[] = [];
  try {
    for (const right of rights) if (!(await isGranted(api, right, context))) missing.push(lackOf(right));
    return missing;
  } catch (error) {
    if (!isUnserved(error)) throw error;
    const writes = rights.filter(({ verb }) => !['get', 'list', 'watch'].includes(verb));
    if (writes.length === 0) return missing;
    const names = writes.map((right) => `${right.verb} ${resourceOf(right.on)}`).join(', ');
    const message = `Write rights could not be checked, as the cluster answers no SelfSubjectAccessReview: ${names}`;
    return [...missing, { level: 'info', code: 'permissions-unverified', message }];
  }
}

async function isGranted(api: Api, { verb, on }: Right, context: Context): Promise<boolean> {
  const { apiVersion, plural: resource, subresource, namespace, name } = on;
  const spec = { resourceAttributes: { verb, group: groupOf(apiVersion), resource, subresource, namespace, name } };
  const review = { apiVersion: REVIEWS.apiVersion, kind: 'SelfSubjectAccessReview', spec };
  const { status } = await api.create<{ status?: { allowed?: unknown } }>(REVIEWS, review, context);
  if (typeof status?.allowed === 'boolean') return status.allowed;
  throw new PrescaleError('invalid-response', 'The review has no verdict');
}

function lackOf({ verb, on, onlyTo }: Right): Notice {
  const data = { verb, resource: resourceOf(on), apiGroup: groupOf(on.apiVersion), namespace: on.namespace };
  const { resource, apiGroup, namespace } = data;
  const [where, role] = namespace ? [`namespace ${namespace}`, 'Role'] : ['the whole cluster', 'ClusterRole'];
  const remedy = onlyTo ? `It is needed only to ${onlyTo}` : `Grant it in a ${role}`;
  const message = `Missing permission: ${verb} ${resource} (API group "${apiGroup}") in ${where}. ${remedy}`;
  return { level: onlyTo ? 'warning' : 'error', code: 'permission-missing', message, data };
}
