import type { Schema } from '@prescale/core';

/** Where a server listens. Port 0 takes any that is free. */
export interface Address {
  readonly host: string;
  readonly port: number;
}

/** Loopback, as the status names every workload and nothing asks who reads it. */
export const DEFAULT_ADDRESS: Address = { host: '127.0.0.1', port: 9464 };

export const HIGHEST_PORT = 65_535;

export const addressSchema: Schema = {
  type: 'object',
  description: 'Where metrics, health and status are served',
  additionalProperties: false,
  properties: {
    host: { type: 'string', minLength: 1, default: DEFAULT_ADDRESS.host, description: '0.0.0.0 is every interface' },
    port: {
      type: 'integer',
      minimum: 0,
      maximum: HIGHEST_PORT,
      default: DEFAULT_ADDRESS.port,
      description: '0 takes any free port',
    },
  },
};
