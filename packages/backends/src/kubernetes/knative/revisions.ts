import type { Metadata } from '../objects/types.js';

/** The part of a Knative Service that prescale reads. */
export interface Service {
  readonly metadata: Metadata;
  readonly status?: { readonly traffic?: readonly { readonly revisionName?: string; readonly percent?: number }[] };
}

/** The part of a Revision that prescale reads. */
export interface Revision {
  readonly metadata: Metadata;
  readonly status?: { readonly actualReplicas?: number; readonly desiredReplicas?: number };
}

/** A Revision's `min-scale`, its owner's own, and its `max-scale`. */
interface Bounds {
  readonly present: number;
  readonly original: number;
  readonly max?: number;
}

/** The owner's `min-scale`, or `none`, for as long as the floor is above it. */
const ORIGINAL_ANNOTATION = 'prescale/original-min-scale';

/** Knative reads both spellings, and refuses an object on which they differ. */
const spellings = (bound: 'min' | 'max') =>
  [`${bound}-scale`, `${bound}Scale`].map((key) => `autoscaling.knative.dev/${key}`);
const keysOf = ({ metadata: { annotations = {} } }: Revision, bound: 'min' | 'max') =>
  spellings(bound).filter((key) => key in annotations);
const recordOf = ({ metadata }: Revision) => metadata.annotations?.[ORIGINAL_ANNOTATION];
const countIn = (text = '') => (/^\d+$/.test(text) ? Number(text) : undefined);

export const isRaised = (revision: Revision): boolean => recordOf(revision) !== undefined;

/** The name of the Revision that gets the most traffic. */
export function busiestOf({ status }: Service): string | undefined {
  const shares = new Map<string | undefined, number>();
  for (const { revisionName: name, percent = 0 } of status?.traffic ?? [])
    shares.set(name, (shares.get(name) ?? 0) + percent);
  return [...shares].sort(([, a], [, b]) => b - a)[0]?.[0];
}

/** An original that cannot be read is the present floor, so that doubt never lowers capacity. */
export function boundsOf(revision: Revision): Bounds {
  const read = (bound: 'min' | 'max') => countIn(revision.metadata.annotations?.[keysOf(revision, bound)[0] ?? '']);
  const present = read('min') ?? 0;
  const original = recordOf(revision) === 'none' ? 0 : Math.min(present, countIn(recordOf(revision)) ?? present);
  // A maximum of 0 is no limit.
  return { present, original, max: read('max') || undefined };
}

/** The compare-and-swap that brings the floor as near to `wanted` as the bounds allow, unless it is there. */
export function floorPatch(revision: Revision, wanted: number): object | undefined {
  const { present, original, max = Infinity } = boundsOf(revision);
  const floor = Math.max(original, Math.min(wanted, max));
  if (floor === present && isRaised(revision) === floor > original) return undefined;
  const given = keysOf(revision, 'min');
  const hadNone = recordOf(revision) === 'none' || given.length === 0;
  const value = hadNone && floor === 0 ? null : `${floor}`;
  const annotations = {
    ...Object.fromEntries((given.length > 0 ? given : spellings('min').slice(0, 1)).map((key) => [key, value])),
    [ORIGINAL_ANNOTATION]: floor > original ? `${hadNone ? 'none' : original}` : null,
  };
  return { metadata: { resourceVersion: revision.metadata.resourceVersion, annotations } };
}
