import { hasReadyCondition, isNodeReady } from '../accelerators/readiness.js';
import type { MachinePhase } from '../cloud-policy/cloud.js';
import type { NodeHost } from './node-marker.js';

/** Whether its node is Ready, with or without devices that prescale can see. */
export const isUp = ({ node }: NodeHost): boolean => node !== undefined && hasReadyCondition(node);

/** Returns a function that gives machines their phases by their nodes, if those `areSeen`, and times the unready. */
export function watchPhases(timeoutMs: number): <H extends NodeHost>(hosts: H[], areSeen: boolean, now: number) => H[] {
  let waitingSince: Map<string, number> | undefined;

  return (hosts, areSeen, now) => {
    const before = waitingSince;
    const waiting = (waitingSince = new Map<string, number>());

    function phaseOf(host: NodeHost): MachinePhase {
      const { id, node, phase } = host;
      if (phase === 'leaving' || (['stuck', 'failed'].includes(phase) && !isUp(host))) return phase;
      if (areSeen ? node && isNodeReady(node) : phase === 'ready')
        return node?.spec?.unschedulable ? 'failed' : 'ready';
      // After a restart only the node can say how long it has been so.
      const readiness = node?.status?.conditions?.find(({ type }) => type === 'Ready');
      const since = before
        ? (before.get(id) ?? now)
        : Math.min(now, Date.parse(readiness?.lastTransitionTime ?? '') || now);
      waiting.set(id, since);
      return now - since < timeoutMs ? 'starting' : 'overdue';
    }

    return hosts.map((host) => ({ ...host, phase: phaseOf(host) }));
  };
}

/** Why a machine is overdue. */
export function troubleOf({ id, node }: NodeHost): string {
  if (!node) return `${id} has not become a node in time, or the kubeconfig is for another cluster`;
  if (!hasReadyCondition(node)) return `${id} has not become Ready in time`;
  return `${id} is Ready, but offers no accelerator. It is kept. Check its driver and device plugin`;
}
