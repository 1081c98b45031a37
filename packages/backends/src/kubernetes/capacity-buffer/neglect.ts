import { formatDuration, MINUTE_MS, type Shortfall } from '@prescale/core';
import { type Buffer, conditionOf, WAY_ROUND } from './buffer.js';

export type Cause = Omit<Shortfall, 'count'>;

// Karpenter looks at a buffer twice a minute at the least.
const PATIENCE_MS = 2 * MINUTE_MS;

export const SWITCHES =
  'Karpenter needs the feature gate CapacityBuffer, and the Cluster Autoscaler needs --capacity-buffer-controller-enabled and --capacity-buffer-pod-injection-enabled';

/**
 * Takes each reading of a buffer, and says why it brings no nodes, if its status shows that. A controller answers by
 * copying the count there. The definition may well be installed while the controller is off.
 */
export function watchNeglect(): (buffer: Buffer | undefined, now: number) => Cause | undefined {
  let waiting: { answer: number | undefined; since: number } | undefined;

  return (buffer, now) => {
    const [ready, quota] = [conditionOf(buffer, 'ReadyForProvisioning'), conditionOf(buffer, 'LimitedByQuotas')];
    const [answer, isRefused] = [buffer?.status?.replicas, ready?.status === 'False'];
    if (!buffer || (answer === buffer.spec.replicas && !isRefused)) return (waiting = undefined);

    const { name, namespace, creationTimestamp = '' } = buffer.metadata;
    const what = `the CapacityBuffer ${namespace}/${name}`;
    if (quota?.status === 'True')
      return { reason: 'quota', message: `A ResourceQuota limits ${what}: ${quota.message}` };
    if (!waiting || waiting.answer !== answer) waiting = { answer, since: now };
    const since = buffer.status ? waiting.since : Math.min(waiting.since, Date.parse(creationTimestamp) || now);
    if (now - since < PATIENCE_MS) return undefined;
    const message = isRefused
      ? `The node autoscaler refuses ${what}: ${ready?.message}`
      : `No controller has acted on ${what} in ${formatDuration(PATIENCE_MS)}. ${SWITCHES}`;
    return { reason: 'unschedulable', message: `${message}. ${WAY_ROUND}` };
  };
}
