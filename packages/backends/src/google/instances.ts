import type { Machine, MachineGroup } from '../cloud-policy/cloud.js';
import { codeOfReasons } from './errors.js';

/** The part of a `ManagedInstance` that prescale reads. */
export interface Instance {
  readonly name: string;
  /** Its URL, which a queued one lacks. */
  readonly instance?: string;
  readonly currentAction?: string;
  readonly instanceStatus?: string;
  readonly targetStatus?: string;
  readonly version?: { name?: string; instanceTemplate?: string };
  readonly instanceHealth?: readonly { detailedHealthState?: string }[];
  readonly lastAttempt?: { errors?: { errors?: readonly { code?: string; message?: string }[] } };
}

/** The instances that count towards a group's size: none that is leaving or on standby. */
export interface Fleet {
  /** Could not be created. The group keeps trying, so they may yet arrive and be billed. */
  readonly stuck: readonly Instance[];
  /** Booting, restarting or unhealthy. */
  readonly starting: readonly Instance[];
  readonly ready: readonly Instance[];
}

export interface InstanceMachine extends Machine {
  readonly instance: Instance;
}

const LEAVING = ['DELETING', 'ABANDONING', 'STOPPING', 'SUSPENDING'];

export function fleetOf(instances: readonly Instance[]): Fleet {
  // In a fixed order, so that the same state gives the same deletions, even after a restart.
  const members = instances.filter(isMember).sort((a, b) => (a.name < b.name ? 1 : -1));
  return {
    stuck: members.filter(isStuck),
    starting: members.filter((instance) => !isStuck(instance) && !isReady(instance)),
    ready: members.filter(isReady),
  };
}

/** Cheapest to lose first. */
export function inDeletionOrder({ stuck, starting, ready }: Fleet): Instance[] {
  return [...stuck, ...starting, ...ready];
}

export function machinesOf(fleet: Fleet): InstanceMachine[] {
  const phases = ['stuck', 'starting', 'ready'] as const;
  return phases.flatMap((phase) => fleet[phase].map((instance) => ({ id: instance.name, phase, instance })));
}

export function shortageOf(stuck: readonly Instance[]): MachineGroup['shortage'] {
  if (stuck.length === 0) return undefined;
  const errors = stuck.flatMap(errorsOf);
  for (const reason of ['stockout', 'quota'] as const) {
    const error = errors.find(({ code }) => codeOfReasons([code]) === reason);
    if (error) return { reason, message: `${error.code}: ${error.message}` };
  }
  return { reason: 'unschedulable', message: `${errors[0]?.code}: ${errors[0]?.message}` };
}

function isMember({ currentAction = '', targetStatus = 'RUNNING' }: Instance): boolean {
  return targetStatus === 'RUNNING' && !LEAVING.includes(currentAction);
}

function isReady({ currentAction, instanceStatus, instanceHealth = [] }: Instance): boolean {
  const isHealthy = instanceHealth.every(({ detailedHealthState }) => detailedHealthState === 'HEALTHY');
  return currentAction === 'NONE' && instanceStatus === 'RUNNING' && isHealthy;
}

// From STAGING on it has its machine, whatever an earlier attempt met. So has one at rest whose status is left out.
function isStuck(instance: Instance): boolean {
  const { currentAction, instanceStatus = currentAction === 'NONE' ? 'RUNNING' : '' } = instance;
  return !['STAGING', 'RUNNING'].includes(instanceStatus) && errorsOf(instance).length > 0;
}

// A rate limit clears by itself.
function errorsOf({ lastAttempt }: Instance) {
  return (lastAttempt?.errors?.errors ?? []).filter(({ code }) => codeOfReasons([code]) !== 'rate-limited');
}
