import type { BusyHosts, Context } from '@prescale/core';
import { readBusy } from '../shared/busy-hosts.js';

/** The part of a node that prescale reads. */
export interface Node {
  readonly instance_id: string;
  readonly instance_name?: string;
  readonly instance_charge_type?: string;
  readonly node_name?: string;
  readonly host_name?: string;
  readonly ip_address?: readonly string[];
  readonly state?: string;
  readonly node_status?: string;
  readonly error_message?: string;
  /** Not ACK's own: the cluster shows that the node has none of its accelerators yet. */
  readonly lacksDevices?: boolean;
}

export type Phase = 'failed' | 'booting' | 'ready' | 'leaving';

export function phaseOf({ state = '', node_status, error_message, lacksDevices }: Node): Phase {
  if (['removing', 'deleting', 'stopping'].includes(state)) return 'leaving';
  if (['failed', 'stopped'].includes(state)) return 'failed';
  if (node_status === 'Ready') return lacksDevices ? 'booting' : 'ready';
  return error_message || node_status === 'Offline' ? 'failed' : 'booting';
}

export function namesOf(node: Node): string[] {
  const names = [node.instance_id, node.instance_name, node.node_name, node.host_name, ...(node.ip_address ?? [])];
  return names.flatMap((name) => name ?? []);
}

/** Those of `nodes` that may be removed, the least useful first. */
export async function removable(
  nodes: readonly Node[],
  source: BusyHosts | undefined,
  context: Context,
): Promise<Node[]> {
  const isBusy = await readBusy(source, context);
  // A subscription instance is never released: out of the pool it would be billed for nothing.
  const isFree = (node: Node) => node.instance_charge_type !== 'PrePaid' && !isBusy(...namesOf(node));
  return ['failed', 'booting', 'ready'].flatMap((phase) => nodes.filter((n) => phaseOf(n) === phase && isFree(n)));
}
