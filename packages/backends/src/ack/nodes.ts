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
  /** How it came into the pool: `ess` if the pool's scaling group made it. */
  readonly source?: string;
  /** Not ACK's own: the cluster shows that the node has none of its accelerators yet. */
  readonly lacksDevices?: boolean;
  /** Not ACK's own: the cluster shows the node as Ready. */
  readonly isReadyInCluster?: boolean;
  /** Not ACK's own: whether it has a workload's pod, if that is known. */
  readonly hasWork?: boolean;
}

export type Phase = 'failed' | 'booting' | 'ready' | 'leaving';

export function phaseOf({ state = '', node_status, error_message, lacksDevices }: Node): Phase {
  if (['removing', 'deleting', 'stopping'].includes(state)) return 'leaving';
  if (['failed', 'stopped'].includes(state)) return 'failed';
  if (node_status === 'Ready') return lacksDevices ? 'booting' : 'ready';
  return error_message || node_status === 'Offline' ? 'failed' : 'booting';
}

/** Whether it is Ready by either account, with or without devices that prescale can see. */
export const isUp = (node: Node): boolean => node.node_status === 'Ready' || node.isReadyInCluster === true;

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
  const mayGo = (node: Node) => phaseOf(node) !== 'leaving' && isDisposable(node) && !isBusy(...namesOf(node));
  return nodes.filter(mayGo).sort((a, b) => useOf(a) - useOf(b));
}

// A subscription instance is never released, and would be billed for nothing. One that a user added may hold their data.
function isDisposable({ instance_charge_type, source }: Node): boolean {
  return instance_charge_type !== 'PrePaid' && (!source || source === 'ess');
}

function useOf(node: Node): number {
  if (!isUp(node)) return phaseOf(node) === 'failed' ? 0 : 1;
  // Devices that do not show may be at work all the same, so they count against a node only if it is known to be idle.
  if (node.hasWork === false) return node.lacksDevices ? 2 : 3;
  return 4;
}
