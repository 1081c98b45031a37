import { PrescaleError, type Schema } from '@prescale/core';
import { quoted } from '../text/format.js';

/** Where a server listens. Port 0 takes any that is free. */
export interface Address {
  readonly host: string;
  readonly port: number;
}

/** Loopback, as the status names every workload and nothing asks who reads it. */
export const DEFAULT_ADDRESS: Address = { host: '127.0.0.1', port: 9464 };

const HIGHEST_PORT = 65_535;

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

/** The value of `--listen`. With no host, it leaves that as it is. */
export function parseListen(text: string): Partial<Address> {
  const [, bracketed, plain, port] = /^(?:(?:\[([^\]\s]+)\]|([^:\s]+))?:)?(\d+)$/.exec(text) ?? [];
  if (!(Number(port) <= HIGHEST_PORT)) {
    const valid = `HOST:PORT, such as 0.0.0.0:9464 or [::1]:9464, with a port up to ${HIGHEST_PORT}`;
    throw new PrescaleError('invalid-options', `--listen must be ${valid}, not ${quoted(text)}`);
  }
  const host = bracketed ?? plain;
  return { ...(host !== undefined && { host }), port: Number(port) };
}

export const formatAddress = ({ host, port }: Address): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;
