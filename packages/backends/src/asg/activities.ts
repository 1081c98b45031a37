import type { Activity } from '@aws-sdk/client-auto-scaling';
import { type Context, HOUR_MS, toPrescaleError } from '@prescale/core';
import type { MachineGroup } from '../cloud-policy/cloud.js';
import { standingWarning } from '../shared/standing-warning.js';
import type { AutoScalingCall, Described } from './auto-scaling.js';

type Shortage = MachineGroup['shortage'];

// The words of a failed launch often lack EC2's code, so both are matched.
const QUOTA =
  /VcpuLimitExceeded|vCPU limit|InstanceLimitExceeded|Max ?(spot|fleet) ?(instance)? ?count ?exceeded|quota/i;
const STOCKOUT =
  /Insufficient\w*Capacity|insufficient capacity|not have sufficient|UnfulfillableCapacity|no Spot capacity|capacity-not-available|ReservationCapacityExceeded|SpotMaxPriceTooLow|is not supported in your requested Availability Zone/i;

// A group waits longer after each failure, so that a gap which is there at the start may have an old cause.
const LOOK_BACK_MS = HOUR_MS;

const startOf = ({ StartTime }: Activity) => StartTime?.getTime() ?? 0;
const hasFailed = ({ StatusCode }: Activity) => StatusCode === 'Failed' || StatusCode === 'Cancelled';

/** Why the newest launches failed, if they did and began after `since`. */
export function shortageIn(activities: readonly Activity[], since: number): Shortage {
  const launches = activities.filter(
    (one) => /^(Launching|Placing Spot)/.test(one.Description ?? '') && startOf(one) >= since,
  );
  const newest = Math.max(...launches.map(startOf));
  const failed = launches.find((one) => hasFailed(one) && startOf(one) === newest);
  if (!failed) return undefined;
  const message = failed.StatusMessage ?? 'A launch failed, for no given reason';
  return { reason: QUOTA.test(message) ? 'quota' : STOCKOUT.test(message) ? 'stockout' : 'unschedulable', message };
}

export async function readActivities(
  call: AutoScalingCall,
  { AutoScalingGroupName }: Described,
  context: Context,
): Promise<Activity[]> {
  const query = { AutoScalingGroupName, MaxRecords: 100 };
  return (
    (
      await call(
        'autoscaling:DescribeScalingActivities',
        (aws, sending) => aws.describeScalingActivities(query, sending),
        context,
      )
    ).Activities ?? []
  );
}

/** An order is accepted whatever the stock. Returns a function that says why a group's `unfilled` orders fail, if so. */
export function watchLaunches(
  call: AutoScalingCall,
): (group: Described, unfilled: number, context: Context) => Promise<Shortage> {
  const warnUnread = standingWarning('asg-activities-unread');
  // Failures from before this were for earlier orders.
  let fullAt: number | undefined;
  let last: Shortage;

  return async (group, unfilled, context) => {
    if (unfilled <= 0) {
      fullAt = context.now;
      return (last = undefined);
    }
    if (group.SuspendedProcesses?.some(({ ProcessName }) => ProcessName === 'Launch')) {
      return { reason: 'unschedulable', message: "The group's process Launch is suspended" };
    }
    try {
      last = shortageIn(await readActivities(call, group, context), (fullAt ??= context.now - LOOK_BACK_MS));
      warnUnread(undefined, context);
    } catch (error) {
      if (context.signal.aborted) throw error;
      warnUnread(`A launch that fails may go unseen: ${toPrescaleError(error).message}`, context);
    }
    return last;
  };
}
