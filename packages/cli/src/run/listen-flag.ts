import { type Address, HIGHEST_PORT } from '../config/address.js';
import { flagError } from '../input-errors.js';
import { quoted } from '../text/format.js';

/** The value of `--listen`. With no host, it leaves that as it is. */
export function parseListen(text: string): Partial<Address> {
  const [, bracketed, plain, port] = /^(?:(?:\[([^\]\s]+)\]|([^:\s]+))?:)?(\d+)$/.exec(text) ?? [];
  if (!(Number(port) <= HIGHEST_PORT)) {
    const valid = `HOST:PORT, such as 0.0.0.0:9464 or [::1]:9464, with a port up to ${HIGHEST_PORT}`;
    throw flagError(`--listen must be ${valid}, not ${quoted(text)}`);
  }
  const host = bracketed ?? plain;
  return { ...(host !== undefined && { host }), port: Number(port) };
}
