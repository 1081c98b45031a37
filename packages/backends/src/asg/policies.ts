import { type Context, MINUTE_MS } from '@prescale/core';
import type { AutoScalingCall, Described } from './auto-scaling.js';

// A policy seldom changes, and an account's calls share one rate limit.
const ASK_AGAIN_MS = 5 * MINUTE_MS;

/** Returns a function that says whether a group has a policy that scales it. */
export function watchPolicies(call: AutoScalingCall): (group: Described, context: Context) => Promise<boolean> {
  let last: { hasPolicy: boolean; at: number } | undefined;

  return async ({ AutoScalingGroupName }, context) => {
    if (last && Math.abs(context.now - last.at) < ASK_AGAIN_MS) return last.hasPolicy;
    // A group has 50 at most, which is one page.
    const { ScalingPolicies = [] } = await call(
      'autoscaling:DescribePolicies',
      (aws, sending) => aws.describePolicies({ AutoScalingGroupName }, sending),
      context,
    );
    const hasPolicy = ScalingPolicies.some(
      ({ Enabled, PolicyType, PredictiveScalingConfiguration: predictive }) =>
        Enabled !== false && (PolicyType !== 'PredictiveScaling' || predictive?.Mode === 'ForecastAndScale'),
    );
    last = { hasPolicy, at: context.now };
    return hasPolicy;
  };
}
