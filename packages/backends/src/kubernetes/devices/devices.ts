import { type Context, MINUTE_MS, type PodShape, PrescaleError } from '@prescale/core';
import type { Lister } from '../client/cached-reads.js';
import { isUnserved } from '../client/unserved.js';
import type { Node, Pod, PodSpec } from '../objects/types.js';
import { claimFiller, demandOf } from './demand.js';
import { CLAIMS, CLASSES, SLICES, TEMPLATES } from './objects.js';
import { deviceFiller } from './supply.js';

/** Turn the devices of Dynamic Resource Allocation into ordinary resources, so that packing need not know of them. */
export interface Devices {
  /** Call it once for each pod. */
  readonly fillPod: (pod: Pod) => Pod;
  readonly nodeFiller: (isWanted?: (resource: string) => boolean) => (node: Node) => Node;
}

// Each refusal is a line in the cluster's audit log.
const ASK_AGAIN_MS = 5 * MINUTE_MS;

/** Resolves to the refusal if they may not be read, as a cluster that has no claims need not grant that. */
export function deviceReader(list: Lister): (context: Context) => Promise<Devices | PrescaleError> {
  let refusal: { error: PrescaleError; time: number } | undefined;
  return async (context) => {
    if (refusal && Math.abs(context.now - refusal.time) < ASK_AGAIN_MS) return refusal.error;
    try {
      const classes = await list(CLASSES, context);
      const [slices, claims] = [await list(SLICES, context), await list(CLAIMS, context)];
      return {
        fillPod: claimFiller(claims, classes),
        nodeFiller: (isWanted) => deviceFiller(slices, classes, isWanted),
      };
    } catch (error) {
      if (!isUnserved(error)) throw error;
      refusal = { error, time: context.now };
      return error;
    }
  };
}

/** The devices that each pod of this spec claims for itself. A claim that all of them share asks for none more. */
export async function claimedBy(
  spec: PodSpec,
  namespace: string | undefined,
  list: Lister,
  context: Context,
): Promise<Pick<PodShape, 'requests' | 'claims'>> {
  const names = (spec.resourceClaims ?? []).flatMap(({ resourceClaimTemplateName }) => resourceClaimTemplateName ?? []);
  if (names.length === 0) return { requests: {} };
  const templates = await list({ ...TEMPLATES, collection: { ...TEMPLATES.collection, namespace } }, context);
  const claims = names.map((name) => {
    const template = templates.find(({ metadata }) => metadata.name === name);
    if (template) return template.spec;
    throw new PrescaleError(
      'not-found',
      `A pod names the ResourceClaimTemplate ${namespace}/${name}, which does not exist`,
    );
  });
  return demandOf(claims, await list(CLASSES, context));
}
