import { type Backend, checkOptions, type MetricSource, type Schema } from '@prescale/core';
import type { WorkloadOptions } from '@prescale/core/controller';
import { nameSchema } from '../client/options.js';
import { apiVersionSchema, kindSchema } from '../objects/scale-target.js';
import { readSettings } from './annotations.js';
import type { Candidate } from './candidates.js';
import { requireOffered } from './offers.js';
import type { DiscoveryOptions } from './options.js';
import { sourcesOf } from './series.js';

/** The API server takes nearly any text there, and it goes into paths and into a regular expression. */
const scaleTargetRef: Schema = {
  type: 'object',
  properties: { name: nameSchema('A name'), kind: kindSchema('A kind'), apiVersion: apiVersionSchema },
};

const NOTHING: MetricSource = {
  kind: 'arrivals',
  id: 'nothing',
  read: ({ now }) => Promise.resolve({ time: now, value: 0 }),
};

/** The workload that a candidate's annotations ask for, over the operator's defaults. */
export function toWorkload(candidate: Candidate, backend: Backend, options: DiscoveryOptions): WorkloadOptions {
  const { name, namespace, target, hpa, authors } = candidate;
  checkOptions({ type: 'object', properties: { scaleTargetRef } }, { scaleTargetRef: target });
  const settings = readSettings(authors[0]!.settings);
  requireOffered(settings, namespace, options);
  const asked = { ...options.defaults, ...(hpa && { maxReplicas: hpa.hpa!.maxReplicas }), ...settings };
  const own = Object.entries(asked).filter(([key]) => !['source', 'labels', 'query', 'queryKind'].includes(key));
  return { ...Object.fromEntries(own), ...sourcesOf(settings, candidate, options), name, backend } as WorkloadOptions;
}

/** A workload that is only there to hand a floor back, for when the settings that raised it are no longer known. */
export function toLeaver({ name, hpa }: Candidate, backend: Backend, { defaults }: DiscoveryOptions): WorkloadOptions {
  const { maxReplicas } = hpa!.hpa!;
  return { name, backend, demand: NOTHING, capacityPerReplica: 1, maxReplicas, interval: defaults?.interval };
}
