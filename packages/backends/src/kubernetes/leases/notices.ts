import { formatDuration, type Notice, type PrescaleError } from '@prescale/core';

type Groups = readonly { readonly name: string }[];

const MOST_NAMED = 3;

function list(groups: Groups): string {
  const named = groups.slice(0, MOST_NAMED).map(({ name }) => name);
  return named.join(', ') + (groups.length > MOST_NAMED ? ` and ${groups.length - MOST_NAMED} more` : '');
}

const notice = (level: Notice['level'], code: string, message: string, data?: Notice['data']): Notice => ({
  level,
  code,
  message,
  data,
});

/** All that the Leases have to say. One notice speaks for any number of groups. */
export const NOTICES = {
  taken: (groups: Groups): Notice =>
    notice('info', 'groups-taken', `This copy now runs ${list(groups)}`, { count: groups.length }),
  released: (groups: Groups): Notice =>
    notice('info', 'groups-released', `This copy is giving up ${list(groups)}`, { count: groups.length }),
  blocked: (groups: Groups): Notice =>
    notice(
      'warning',
      'groups-blocked',
      `${list(groups)} cannot start here while another copy runs some of the same workloads. Give all copies the same options`,
      { count: groups.length },
    ),
  evicted: (copy: string): Notice =>
    notice('warning', 'copy-lost', `The copy ${copy} has stopped renewing its Lease, and its groups go to the others`, {
      copy,
    }),
  lapsed: (): Notice =>
    notice(
      'warning',
      'lease-lapsed',
      'This copy did not renew its Lease in time, and writes nothing until it has checked what it holds',
    ),
  replaced: (what: string): Notice => notice('warning', 'lease-replaced', `${what}, and is made again`),
  settling: (waitMs: number): Notice =>
    notice(
      'info',
      'leases-settling',
      `The Leases are new, so no group starts for ${formatDuration(waitMs)}, in case a copy still goes by earlier ones`,
    ),
  failed: ({ code, message }: PrescaleError): Notice =>
    notice('error', 'leases-failed', `Could not use the Leases: ${message}`, { error: code }),
  recovered: (): Notice => notice('info', 'leases-recovered', 'The Leases can be used again'),
  notHandedOver: ({ code, message }: PrescaleError): Notice =>
    notice(
      'warning',
      'handover-failed',
      `The other copies take over only once this one's Lease has run out: ${message}`,
      { error: code },
    ),
};
