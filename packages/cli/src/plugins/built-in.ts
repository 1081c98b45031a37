import { ack } from '@prescale/backends/ack';
import { asg } from '@prescale/backends/asg';
import { celery } from '@prescale/backends/celery';
import { cloudMonitoring, publishForecast } from '@prescale/backends/cloud-monitoring';
import { fileStore } from '@prescale/backends/file';
import { gke } from '@prescale/backends/gke';
import { keda } from '@prescale/backends/keda';
import {
  capacityBuffer,
  clusterPacker,
  clusterStore,
  hpa,
  karpenter,
  knative,
  leases,
  placeholders,
  rayServe,
  scale,
} from '@prescale/backends/kubernetes';
import { mig } from '@prescale/backends/mig';
import { prometheus, xidFaults } from '@prescale/backends/prometheus';
import {
  type Backend,
  type BusyHosts,
  type MetricSource,
  type Ownership,
  type Packer,
  type Predictor,
  spill,
  type Stage,
  type StateStore,
} from '@prescale/core';
import { auto, biLstm, holtWinters, lastValue, quantileRegression, seasonalNaive } from '@prescale/predictors';
import type { Catalog } from './choices.js';

export const SOURCES: Catalog<MetricSource> = {
  prometheus: { create: prometheus },
  cloudMonitoring: { create: cloudMonitoring },
  celery: { create: celery },
};

const busyHosts: Catalog<BusyHosts> = { celery: { create: celery } };

const SINGLE_BACKENDS: Catalog<Backend> = {
  hpa: { create: hpa, target: ({ namespace, name }) => `the HPA ${namespace}/${name}` },
  scale: { create: scale, target: ({ kind, namespace, name }) => `the ${kind} ${namespace}/${name}` },
  knative: { create: knative, target: ({ namespace, name }) => `the Knative Service ${namespace}/${name}` },
  rayServe: {
    create: rayServe,
    target: ({ url, application, deployment }) => `the Ray Serve deployment ${application}/${deployment} at ${url}`,
  },
  placeholders: { create: placeholders, target: ({ namespace, name }) => `the placeholders ${namespace}/${name}` },
  capacityBuffer: {
    create: capacityBuffer,
    target: ({ namespace, name }) => `the CapacityBuffer ${namespace}/${name}`,
  },
  karpenter: { create: karpenter, target: ({ nodePool }) => `the NodePool ${nodePool}` },
  gke: {
    create: gke,
    slots: { busyHosts },
    target: ({ project, location, cluster, nodePool }) => `the node pool ${project}/${location}/${cluster}/${nodePool}`,
  },
  mig: {
    create: mig,
    slots: { busyHosts },
    target: ({ project, zone, region, name }) => `the group ${project}/${zone ?? region}/${name}`,
  },
  ack: {
    create: ack,
    slots: { busyHosts },
    target: ({ clusterId, nodePoolId }) => `the node pool ${clusterId}/${nodePoolId}`,
  },
  asg: {
    create: asg,
    slots: { busyHosts },
    target: ({ region, name, cluster, nodeGroup }) =>
      `the Auto Scaling group ${region}/${name ?? `${cluster}/${nodeGroup}`}`,
  },
};

/** Our backends and those that are `added`, which `spill` may hold too. Its tiers may be read by `sources`. */
export function backendsWith(added: Catalog<Backend>, sources = SOURCES): Catalog<Backend> {
  const single = { ...SINGLE_BACKENDS, ...added };
  return {
    ...SINGLE_BACKENDS,
    keda: { create: keda },
    spill: { create: spill, slots: { backends: single, tiers: [{ backend: single, servers: sources }] } },
    ...added,
  };
}

export const PREDICTORS: Catalog<Predictor> = {
  auto: { create: auto },
  lastValue: { create: lastValue },
  quantileRegression: { create: quantileRegression },
  biLstm: { create: biLstm },
  holtWinters: { create: holtWinters },
  seasonalNaive: { create: seasonalNaive },
};

export const PACKERS: Catalog<Packer> = {
  clusterPacker: { create: clusterPacker, slots: { faults: { xidFaults: { create: xidFaults } } } },
};

export const STAGES: Catalog<Stage> = { publishForecast: { create: publishForecast, isPassive: true } };

export const STORES: Catalog<StateStore> = { fileStore: { create: fileStore }, clusterStore: { create: clusterStore } };

export const OWNERSHIPS: Catalog<Ownership> = { leases: { create: leases } };
