import { checkOptions, isPrescaleError, optionError, PrescaleError, type SignalKind } from '@prescale/core';
import type { WorkloadOptions } from '@prescale/core/controller';
import { FLOOR_ANNOTATION } from '../hpa/floor.js';
import { MODE_ANNOTATION } from '../targets/mode.js';

export type Annotations = Readonly<Record<string, string>>;

/** On an HPA whose floor was raised for an annotation. It tells a later process that it has this floor to hand back. */
export const DISCOVERED_ANNOTATION = 'prescale/discovered';

const PREFIX = 'prescale/';
const NOT_SETTINGS = [MODE_ANNOTATION, FLOOR_ANNOTATION, DISCOVERED_ANNOTATION];
/** Starts each record of a value that a backend has changed, and will put back. */
const RECORD_PREFIX = `${PREFIX}original-`;
/** Room for a long query or some dozens of events. */
const MOST_CHARACTERS = 8192;

type Reader = (text: string, key: string) => unknown;

const text: Reader = (value) => value.trim();
/** What is no number stays text, for the option's own check to refuse. */
const number: Reader = (value) => (/^-?\d+(\.\d+)?$/.test(value.trim()) ? Number(value) : value);

const pairs: Reader = (value, key) => {
  const entries = value.split(',').map((pair) => /^([a-z]\w*) *= *(\S.*)$/i.exec(pair.trim())?.slice(1));
  if (entries.every((entry) => entry !== undefined)) return Object.fromEntries(entries) as unknown;
  const example = key === 'labels' ? 'model_name=llama' : 'firstToken=2s, perToken=50ms';
  throw optionError([key], `must be name=value pairs with commas between them, such as ${example}`);
};

const json: Reader = (value, key) => {
  try {
    return JSON.parse(value) as unknown;
  } catch {
    throw optionError([key], 'must be a list in JSON');
  }
};

/** All that a team may say. None of it names a file, a variable, a module, an address or a namespace. */
const READERS = {
  ...{ objective: pairs, capacityPerReplica: number, goal: text, drainTime: text },
  ...{ source: text, servers: text, labels: pairs, query: text, queryKind: text },
  ...{ lead: text, minReplicas: number, maxReplicas: number, timezone: text, events: json },
  ...{ targetUtilization: number, quantile: number, releaseQuantile: number, releaseAfter: text, idleAfter: text },
  ...{ scaleUpPerMinute: number, burstScaleUpPerMinute: number },
  ...{ pool: text, budget: text, priority: number, gpusPerReplica: number },
};

// The values that are a workload's own options have yet to be checked as those.
/**
 * What a team asks for, on its HPA, Deployment or StatefulSet. `prescale/objective` or `prescale/capacity-per-replica`
 * opts in. In YAML, write a number in quotes.
 *
 * Annotations are untrusted. Any other name under `prescale/` is refused, and so are more than 8,192 characters in all.
 * They cannot name a file, a variable, a module, a URL or a namespace, and `${NAME}` is refused.
 */
export interface Settings extends Partial<
  Pick<WorkloadOptions, Exclude<keyof typeof READERS & keyof WorkloadOptions, 'servers'>>
> {
  /** The latency that a request is owed, as pairs: `firstToken=2s, perToken=50ms`. */
  readonly objective?: WorkloadOptions['objective'];
  /** The name of the operator's source that measures the demand. */
  readonly source?: string;
  /** With an objective: the name of the operator's source that has the replicas' own reports. */
  readonly servers?: string;
  /** Pairs that narrow the demand's series, as in `model_name=llama`. A `*` stands for any text. */
  readonly labels?: Annotations;
  /** PromQL for the demand. Only where the source has `allowQueries`. */
  readonly query?: string;
  /** What that query measures, as the option `kind` of `prometheus` says it. */
  readonly queryKind?: SignalKind;
  /** The most replicas. Under an HPA, its own maximum will do. */
  readonly maxReplicas?: number;
  /** Launches, holidays and other events that are known in advance, as a list in JSON. */
  readonly events?: WorkloadOptions['events'];
  /** The pool whose nodes its replicas run on. Only one that is offered to the namespace. */
  readonly pool?: string;
  /** The budget of GPUs that it joins. Only one that is offered to the namespace. */
  readonly budget?: string;
  /** Its priority in that budget, up to the `maxPriority` that is offered to the namespace. */
  readonly priority?: number;
  /** The GPUs that one replica counts for. In a budget, it cannot be below the default. */
  readonly gpusPerReplica?: number;
}

const annotationOf = (key: string): string => PREFIX + key.replace(/[A-Z]/g, (upper) => `-${upper.toLowerCase()}`);
export const KEYS = new Map(Object.keys(READERS).map((key) => [annotationOf(key), key as keyof typeof READERS]));
const ALLOWED = Object.fromEntries([...KEYS.keys(), MODE_ANNOTATION].map((name) => [name, {}]));

/** Those of an object's annotations that are meant as settings, misspelt ones too. */
export function settingsAmong(annotations: Annotations = {}): Annotations {
  return Object.fromEntries(
    Object.entries(annotations).filter(
      ([name]) => name.startsWith(PREFIX) && !name.startsWith(RECORD_PREFIX) && !NOT_SETTINGS.includes(name),
    ),
  );
}

/** Whether they ask to be scaled. A name that is misspelt may have been meant to. */
export function optsIn(settings: Annotations): boolean {
  return Object.keys(settings).some((name) => ['objective', 'capacityPerReplica', undefined].includes(KEYS.get(name)));
}

export function readSettings(settings: Annotations): Settings {
  if (Object.entries(settings).flat().join('').length > MOST_CHARACTERS) {
    throw new PrescaleError('invalid-input', `The ${PREFIX} annotations may have ${MOST_CHARACTERS} characters in all`);
  }
  checkOptions({ type: 'object', additionalProperties: false, properties: ALLOWED }, settings);
  const entries = Object.entries(settings).map(([name, value]) => {
    const key = KEYS.get(name)!;
    // Nothing would be filled in. Saying so spares a search for why a query matches nothing.
    if (/\$\{[a-z_]/i.test(value)) throw optionError([key], 'cannot refer to a variable or a file');
    return [key, READERS[key](value, key)] as const;
  });
  return Object.fromEntries(entries);
}

/** A fault's message, with the option called by its annotation. */
export function inTermsOfAnnotations(error: Error): string {
  const key = isPrescaleError(error) ? String(error.path?.[0]) : '';
  return Object.hasOwn(READERS, key) ? error.message.replace(key, annotationOf(key)) : error.message;
}
