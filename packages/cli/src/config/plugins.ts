import { ack } from '@prescale/backends/ack';
import { cloudMonitoring } from '@prescale/backends/cloud-monitoring';
import { hpa, scale } from '@prescale/backends/kubernetes';
import { mig } from '@prescale/backends/mig';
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
  cloudMonitoring: { create: cloudMonitoring },
};

export const BACKENDS: Readonly<Record<string, BackendPlugin>> = {
  hpa: { create: hpa, target: ({ namespace, name }) => `the HPA ${namespace}/${name}` },
  scale: { create: scale, target: ({ kind, namespace, name }) => `the ${kind} ${namespace}/${name}` },
  mig: { create: mig, target: ({ project, zone, region, name }) => `the group ${project}/${zone ?? region}/${name}` },
  ack: { create: ack, target: ({ clusterId, nodePoolId }) => `the node pool ${clusterId}/${nodePoolId}` },
};
