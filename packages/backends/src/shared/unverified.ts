import type { Notice } from '@prescale/core';

/** The note of a check that has no way to try these permissions but to use them. */
export function unverified(permissions: readonly string[], why: string): Notice {
  const message = `These permissions could not be verified, as ${why}: ${permissions.join(', ')}`;
  return { level: 'info', code: 'permissions-unverified', message };
}
