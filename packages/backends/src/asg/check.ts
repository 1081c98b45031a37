import { type Context, type Notice, toPrescaleError } from '@prescale/core';
import { unverified } from '../shared/unverified.js';
import { readActivities } from './activities.js';
import { type AutoScalingCall, describeGroup } from './auto-scaling.js';
import type { AsgOptions } from './options.js';

const WRITES = [
  ...['SetDesiredCapacity', 'TerminateInstanceInAutoScalingGroup', 'UpdateAutoScalingGroup'],
  ...['SetInstanceProtection', 'CreateOrUpdateTags', 'DeleteTags'],
].map((action) => `autoscaling:${action}`);

/** Tries the one read that `observe` makes only in a shortage. */
export async function checkAsg(call: AutoScalingCall, options: AsgOptions, context: Context): Promise<Notice[]> {
  const notices = [unverified(WRITES, 'only a write would try them')];
  // Why a group cannot be read is for `observe` to say.
  const group = await describeGroup(call, options, context).catch(() => undefined);
  if (!group) return notices;
  await readActivities(call, group, context).catch((error: unknown) => {
    const message = `A launch that fails would go unseen: ${toPrescaleError(error).message}`;
    notices.push({ level: 'warning', code: 'asg-activities-unread', message });
  });
  return notices;
}
