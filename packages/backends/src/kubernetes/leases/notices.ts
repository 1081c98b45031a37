import { formatDuration, type Notice, type PrescaleError } from '@prescale/core';

type Groups = readonly { readonly name: string }[];

const MOST_NAMED = 3;

function list(groups: Groups): string {
  const named = groups.slice(0, MOST_NAMED).map(({ name }) => name);
  return named.join(', ') + (groups.length > MOST_NAMED ? ` and ${groups.length - MOST_NAMED} more` : '');
}

/** All that the Leases have to say. One notice speaks for any number of groups. */
export const NOTICES = {
  taken: (groups: Groups): Notice => ({
    level: 'info',
    code: 'groups-taken',
    message: `This copy now runs ${list(groups)}`,
    data: { count: groups.length },
  }),
  released: (groups: Groups): Notice => ({
    level: 'info',
    code: 'groups-released',
    message: `This copy is giving up ${list(groups)}`,
    data: { count: groups.length },
  }),
  blocked: (groups: Groups): Notice => ({
    level: 'warning',
    code: 'groups-blocked',
    message: `${list(groups)} cannot start here while another copy runs some of the same workloads. Give all copies the same options`,
    data: { count: groups.length },
  }),
  evicted: (copy: string): Notice => ({
    level: 'warning',
    code: 'copy-lost',
    message: `The copy ${copy} has stopped renewing its Lease, and its groups go to the others`,
    data: { copy },
  }),
  lapsed: (): Notice => ({
    level: 'warning',
    code: 'lease-lapsed',
    message: 'This copy did not renew its Lease in time, and writes nothing until it has checked what it holds',
  }),
  replaced: (what: string): Notice => ({
    level: 'warning',
    code: 'lease-replaced',
    message: `${what}, and is made again`,
  }),
  settling: (waitMs: number): Notice => ({
    level: 'info',
    code: 'leases-settling',
    message: `The Leases are new, so no group starts for ${formatDuration(waitMs)}, in case a copy still goes by earlier ones`,
  }),
  failed: ({ code, message }: PrescaleError): Notice => ({
    level: 'error',
    code: 'leases-failed',
    message: `Could not use the Leases: ${message}`,
    data: { error: code },
  }),
  recovered: (): Notice => ({ level: 'info', code: 'leases-recovered', message: 'The Leases can be used again' }),
  notHandedOver: ({ code, message }: PrescaleError): Notice => ({
    level: 'warning',
    code: 'handover-failed',
    message: `The other copies take over only once this one's Lease has run out: ${message}`,
    data: { error: code },
  }),
};
