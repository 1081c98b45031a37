import type { Hpa } from '../objects/hpas.js';
import type { FieldsOwned } from '../objects/types.js';

const US = 'prescale';
const ARGO_CD = 'argocd-controller';
/** These set every field of their manifest also where they do not apply on the server's side. */
const SYNCING = ['helm', ARGO_CD];

/** The writers that own a field of an HPA's spec, or anything beneath it. */
export function ownersOf({ metadata: { managedFields = [] } }: Hpa, ...path: string[]): FieldsOwned[] {
  const descend = (fields: unknown, key: string) => (fields as Record<string, unknown> | undefined)?.[`f:${key}`];
  return managedFields.filter(({ fieldsV1 }) => ['spec', ...path].reduce<unknown>(descend, fieldsV1));
}

export const isUs = ({ manager }: FieldsOwned): boolean => manager === US;

/** Whether a writer puts its manifest's values back each time it runs. */
export const isApplier = ({ manager = '', operation }: FieldsOwned): boolean =>
  operation === 'Apply' || SYNCING.includes(manager);

export const isApplied = (hpa: Hpa): boolean => ownersOf(hpa).some(isApplier);

/**
 * Whether a server-side apply could fail on a field that prescale owns. Argo CD forces its way, and may have been told
 * to ignore what prescale owns.
 */
export function blocksApply(hpa: Hpa): boolean {
  const owners = ownersOf(hpa);
  return owners.some(isUs) && owners.some((one) => isApplier(one) && one.manager !== ARGO_CD);
}

/** Gives up the fields of the spec, and leaves their values. The write that changes a field cannot: it takes it. */
export function disownPatch({ metadata: { resourceVersion, managedFields: owners = [] } }: Hpa): object {
  const managedFields = owners.map((one) =>
    isUs(one) ? { ...one, fieldsV1: { ...one.fieldsV1, 'f:spec': undefined } } : one,
  );
  return { metadata: { resourceVersion, managedFields } };
}
