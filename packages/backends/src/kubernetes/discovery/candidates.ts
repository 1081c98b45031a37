import { groupOf } from '../client/api.js';
import { HOLD_ANNOTATION } from '../hpa/hold.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import { MODE_ANNOTATION } from '../targets/mode.js';
import { type Annotations, DISCOVERED_ANNOTATION, settingsAmong } from './annotations.js';

export const HPA_KIND = 'HorizontalPodAutoscaler';

/** An HPA or a scale target, with no more of it than discovery reads. */
export interface Found extends Required<ScaleTargetRef> {
  readonly namespace: string;
  readonly uid?: string;
  readonly settings: Annotations;
  /** Its `prescale/mode`, as written. */
  readonly mode?: string;
  /** For an HPA. */
  readonly hpa?: {
    readonly maxReplicas: number;
    readonly target: ScaleTargetRef;
    readonly isMarked: boolean;
    readonly isHeld: boolean;
  };
}

/** Such an object as the API server gives it. */
export interface Served {
  readonly metadata: { readonly name: string; readonly uid?: string; readonly annotations?: Annotations };
  readonly spec?: { readonly maxReplicas: number; readonly scaleTargetRef: ScaleTargetRef };
}

/** One thing that could be scaled: an HPA with its target, or a target that has none. */
export interface Candidate {
  /** The workload's name. It is of what is written to, so all copies agree on it wherever the annotations are. */
  readonly name: string;
  readonly namespace: string;
  readonly target: ScaleTargetRef;
  readonly hpa?: Found;
  /** The objects that have settings. The first one's count. */
  readonly authors: readonly Found[];
  /** Whether the HPA or its target asks for mode `off`. */
  readonly isOff?: boolean;
}

export function toFound({ metadata, spec }: Served, where: Pick<Found, 'namespace' | 'kind' | 'apiVersion'>): Found {
  const { name, uid, annotations = {} } = metadata;
  const notes = { isMarked: DISCOVERED_ANNOTATION in annotations, isHeld: HOLD_ANNOTATION in annotations };
  const hpa =
    where.kind === HPA_KIND ? { maxReplicas: spec!.maxReplicas, target: spec!.scaleTargetRef, ...notes } : undefined;
  return {
    ...where,
    name,
    uid,
    settings: settingsAmong(annotations),
    mode: annotations[MODE_ANNOTATION],
    hpa,
  };
}

/** What has settings, or has had its floor raised for some. */
export function candidatesAmong(objects: readonly Found[]): Candidate[] {
  const hasSettings = ({ settings }: Found): boolean => Object.keys(settings).length > 0;
  const keyOf = (namespace: string, { apiVersion = 'apps/v1', kind, name }: ScaleTargetRef): string =>
    [namespace, groupOf(apiVersion), kind, name].join('/');
  const targets = new Map(
    objects.filter((one) => !one.hpa && (hasSettings(one) || one.mode)).map((one) => [keyOf(one.namespace, one), one]),
  );

  const candidates: Candidate[] = [];
  for (const found of objects) {
    const { namespace, name, hpa } = found;
    if (!hpa) continue;
    const key = keyOf(namespace, hpa.target);
    const both = [found, targets.get(key) ?? []].flat();
    const [authors, isOff] = [both.filter(hasSettings), both.some(({ mode }) => mode === 'off')];
    targets.delete(key);
    if (authors.length === 0 && !hpa.isMarked) continue;
    candidates.push({ name: `${namespace}/${name}`, namespace, target: hpa.target, hpa: found, authors, isOff });
  }
  for (const found of [...targets.values()].filter(hasSettings)) {
    const { namespace, apiVersion, kind, name } = found;
    const target = { apiVersion, kind, name };
    candidates.push({ name: `${namespace}/${kind.toLowerCase()}/${name}`, namespace, target, authors: [found] });
  }
  return candidates.sort((a, b) => (a.name < b.name ? -1 : 1));
}
