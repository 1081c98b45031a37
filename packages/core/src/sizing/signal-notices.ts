import type { Notice } from '../contracts/context.js';

export function unresponsive(demand: string, utilization: number): Notice {
  const message =
    `The utilisation of ${demand} stayed near ${Math.round(100 * utilization)}% through two increases, so it raises ` +
    'the count no further unless it rises. It is a poor measure of this load: scale on arrivals or concurrency';
  return { level: 'warning', code: 'signal-unresponsive', message, data: { demand, utilization } };
}

export function saturated(demand: string): Notice {
  const message = `The utilisation of ${demand} is at 100%, so the true demand may be far higher than it shows`;
  return { level: 'warning', code: 'signal-saturated', message, data: { demand } };
}

export function capped(demand: string, perReplica: number, target: number): Notice {
  const message =
    `${demand} stands at ${Math.round(perReplica)} for each replica and has never read more. If that is its limit, it ` +
    `cannot reach the target of ${Number(target.toPrecision(3))}, and overload looks like spare capacity: lower capacityPerReplica`;
  return { level: 'warning', code: 'signal-capped', message, data: { demand, target } };
}

export const CANNOT_WAKE: Notice = {
  level: 'warning',
  code: 'cannot-wake',
  message:
    'There are no replicas and no demand can be read, so nothing can wake the workload. If the replicas export the ' +
    'signal, add a demand that is measured at a gateway or a queue, or set minReplicas to 1',
};
