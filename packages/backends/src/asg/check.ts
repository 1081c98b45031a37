import { type Context, type Notice, toPrescaleError } from '@prescale/core';
import { unverified } from '../shared/unverified.js';
import { readActivities } from './activities.js';
import { type AutoScalingCall, describeGroup } from './auto-scaling.js';
import { hasAutoscalerTag } from './autoscalers.js';
import type { AsgOptions } from './options.js';

const WRITES = [
  ...['SetDesiredCapacity', 'TerminateInstanceInAutoScalingGroup', 'UpdateAutoScalingGroup'],
  ...['SetInstanceProtection', 'CreateOrUpdateTags', 'DeleteTags'],
].map((action) => `autoscaling:${action}`);

const ASSUMED =
  "The group has the Cluster Autoscaler's tag, so prescale leaves it to that to remove nodes. If none runs, set autoscaler to false";

/** Tries the one read that `observe` makes only in a shortage, and says what it assumes. */
export async function checkAsg(call: AutoScalingCall, options: AsgOptions, context: Context): Promise<Notice[]> {
  const notices = [unverified(WRITES, 'only a write would try them')];
  // Why a group cannot be read is for `observe` to say.
  const group = await describeGroup(call, options, context).catch(() => undefined);
  if (!group) return notices;
  if (options.autoscaler === undefined && hasAutoscalerTag(group)) {
    notices.push({ level: 'info', code: 'asg-autoscaler-assumed', message: ASSUMED });
  }
  await readActivities(call, group, context).catch((error: unknown) => {
    const message = `A launch that fails would go unseen: ${toPrescaleError(error).message}`;
    notices.push({ level: 'warning', code: 'asg-activities-unread', message });
  });
  return notices;
}
