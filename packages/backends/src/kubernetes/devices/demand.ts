import type { PodShape } from '@prescale/core';
import { sumOf } from '../../accelerators/quantity.js';
import type { Pod } from '../objects/types.js';
import { resourceOfClass } from './classes.js';
import type { DeviceClass, ResourceClaim } from './objects.js';

type Claimed = Pick<ResourceClaim, 'spec' | 'status'>;

/** The devices that claims were given, or else ask for. Of alternatives, that is the first. */
export function demandOf(
  all: readonly Claimed[],
  classes: readonly DeviceClass[],
): Required<Pick<PodShape, 'requests' | 'claims'>> {
  const wants = all
    .flatMap(wantsOf)
    .map((one) => ({ ...one, resource: resourceOfClass(one.deviceClassName, classes) }));
  const takesAll = (name: string) => wants.some((one) => one.resource === name && one.allocationMode === 'All');
  return {
    requests: sumOf(wants.map(({ resource, count }) => ({ [resource]: count }))),
    claims: Object.fromEntries(wants.map(({ resource }) => [resource, takesAll(resource) ? 'all' : 'some'])),
  };
}

function wantsOf({ spec, status }: Claimed) {
  const given = status?.allocation?.devices?.results;
  const wants = (spec.devices?.requests ?? []).flatMap(({ name, exactly, firstAvailable = [] }) =>
    (exactly ? [exactly] : firstAvailable).map((want, rank) => {
      const path = exactly ? name : `${name}/${want.name}`;
      const asked = rank === 0 ? (want.count ?? 1) : 0;
      return { ...want, count: given?.filter(({ request }) => request === path).length ?? asked };
    }),
  );
  // Access for monitoring leaves a device free.
  return wants.filter(({ count, adminAccess }) => count > 0 && !adminAccess);
}

export const hasClaims = ({ spec }: Pod): boolean => Boolean(spec.resourceClaims?.length);

/** Gives a function that fills in what a pod has `claimed`. A claim that pods share counts for the first of them. */
export function claimFiller(claims: readonly ResourceClaim[], classes: readonly DeviceClass[]): (pod: Pod) => Pod {
  const uncounted = new Map(claims.map((claim) => [`${claim.metadata.namespace}/${claim.metadata.name}`, claim]));
  return (pod) => {
    if (!hasClaims(pod)) return pod;
    const own = [...pod.spec.resourceClaims!, ...(pod.status?.resourceClaimStatuses ?? [])].flatMap((named) => {
      const key = `${pod.metadata.namespace}/${named.resourceClaimName ?? ''}`;
      const claim = uncounted.get(key);
      uncounted.delete(key);
      return claim ?? [];
    });
    return { ...pod, spec: { ...pod.spec, claimed: demandOf(own, classes).requests } };
  };
}
