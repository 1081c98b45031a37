export type { CardFault, CardFaultSource } from '../accelerators/faults.js';
export type { SeriesAggregate } from '../shared/aggregate.js';
export type { PrometheusConnectionOptions } from './connection-options.js';
export type { PrometheusOptions } from './options.js';
export type { PrometheusPreset } from './presets.js';
export { prometheus } from './prometheus.js';
export { xidFaults, type XidFaultsOptions } from './xid-faults.js';
