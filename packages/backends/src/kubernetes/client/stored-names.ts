import { createHash } from 'node:crypto';
import type { Schema } from '@prescale/core';

/** What tells one installation's Leases and ConfigMaps from another's, unless it is given a name. */
export const DEFAULT_NAME = 'prescale';

/** The name is the value of a label, and the start of each object's name. */
export function installationSchema(description: string): Schema {
  return {
    type: 'string',
    description,
    default: DEFAULT_NAME,
    pattern: '^(?=.{1,63}$)[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$',
    patternHint: 'a Kubernetes name of up to 63 lower-case letters, digits, dots and hyphens',
  };
}

/** Stands for any text where Kubernetes allows few characters. JSON keeps lone surrogates apart, as UTF-8 would not. */
export function digestOf(text: string, length: number, encoding: 'hex' | 'base64url'): string {
  return createHash('sha256').update(JSON.stringify(text)).digest(encoding).slice(0, length);
}
