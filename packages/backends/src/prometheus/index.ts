export type { Aggregate } from './aggregate.js';
export type { PrometheusOptions } from './options.js';
export type { PresetName } from './presets.js';
export { prometheus } from './prometheus.js';
export { xidFaults, type XidFaultsOptions } from './xid-faults.js';
