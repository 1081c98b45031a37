import type { MachinePhase } from '../cloud-policy/cloud.js';
import { shortageIn } from './refusals.js';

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
}

export function phaseOf(node: Node): MachinePhase {
  const { state = '', node_status, error_message = '', lacksDevices } = node;
  if (['removing', 'deleting', 'stopping'].includes(state)) return 'leaving';
  const failed = !isUp(node) && shortageIn(error_message) ? 'stuck' : 'failed';
  if (['failed', 'stopped'].includes(state)) return failed;
  if (node_status === 'Ready') return lacksDevices ? 'starting' : 'ready';
  return error_message || node_status === 'Offline' ? failed : 'starting';
}

/** Whether it is Ready by either account, with or without devices that prescale can see. */
export const isUp = (node: Node): boolean => node.node_status === 'Ready' || node.isReadyInCluster === true;

export function namesOf(node: Node): string[] {
  const names = [node.instance_name, node.node_name, node.host_name, ...(node.ip_address ?? [])];
  return names.flatMap((name) => name ?? []);
}

// A subscription instance is never released, and would be billed for nothing. One that a user added may hold their data.
export function isDisposable({ instance_charge_type, source }: Node): boolean {
  return instance_charge_type !== 'PrePaid' && (!source || source === 'ess');
}

/** The least useful node goes first. `hasWork` says whether it has a workload's pod, if that is known. */
export function useOf(node: Node, hasWork?: boolean): number {
  if (!isUp(node)) return phaseOf(node) === 'starting' ? 1 : 0;
  // Devices that do not show may be at work all the same, so they count against a node only if it is known to be idle.
  if (hasWork === false) return node.lacksDevices ? 2 : 3;
  return 4;
}
