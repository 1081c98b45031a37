import { type BusyHosts, optionError, type Schema } from '@prescale/core';
import { checkGoogleOptions, type GoogleOptions, googleProperties, resourceSchema } from '../google/options.js';
import { checkBusyHosts } from '../shared/busy-hosts.js';

/** The options of `mig`. Give either `zone` or `region`. */
export interface MigOptions extends GoogleOptions {
  /** The zone of a zonal group. */
  zone?: string;
  /** The region of a regional group, whose counts are totals over its zones. */
  region?: string;
  /** The name of the managed instance group. */
  name: string;
  /** Says which instances have work running, so that they are never deleted. Default: any may be deleted. */
  busyHosts?: BusyHosts;
}

export const schema: Schema = {
  type: 'object',
  description: 'Scales a Compute Engine managed instance group',
  required: ['project', 'name'],
  additionalProperties: false,
  properties: {
    ...googleProperties,
    zone: resourceSchema('The zone of a zonal group. Give it or region'),
    region: resourceSchema('The region of a regional group'),
    name: resourceSchema('The name of the managed instance group'),
  },
};

export function checkMigOptions(options: MigOptions): void {
  checkGoogleOptions(schema, options, ['busyHosts']);
  checkBusyHosts(options.busyHosts);
  if (options.zone && options.region) throw optionError(['region'], 'cannot be given together with zone');
  if (!options.zone && !options.region) throw optionError(['zone'], 'or region is required');
}
