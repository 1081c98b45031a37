import { hpa, scale } from '@prescale/backends/kubernetes';
import { prometheus } from '@prescale/backends/prometheus';
import type { Backend, MetricSource, Schema } from '@prescale/core';

/** A factory that a configuration file can name. Its options have passed its schema. */
export interface Plugin<Made> {
  readonly create: ((options: never) => Made) & { readonly schema: Schema };
}

export interface BackendPlugin extends Plugin<Backend> {
  /** What it would write to, in words. Two backends with the same target would undo each other. */
  readonly target: (options: Readonly<Record<string, string>>) => string;
}

export const SOURCES: Readonly<Record<string, Plugin<MetricSource>>> = {
  prometheus: { create: prometheus },
};

export const BACKENDS: Readonly<Record<string, BackendPlugin>> = {
  hpa: { create: hpa, target: ({ namespace, name }) => `the HPA ${namespace}/${name}` },
  scale: { create: scale, target: ({ kind, namespace, name }) => `the ${kind} ${namespace}/${name}` },
};
