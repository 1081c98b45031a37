import type { AutoScaling, AutoScalingGroup } from '@aws-sdk/client-auto-scaling';
import { type Context, PrescaleError } from '@prescale/core';
import { loadClient } from '../shared/load-client.js';
import { type Call, connect } from './client.js';
import type { AsgOptions } from './options.js';

export type AutoScalingCall = Call<AutoScaling>;

/** A group whose name and sizes are known. */
export type Described = AutoScalingGroup & {
  readonly AutoScalingGroupName: string;
  readonly DesiredCapacity: number;
  readonly MinSize: number;
  readonly MaxSize: number;
};

// Releases from 2027 on need Node 22.
const INSTALL = '@aws-sdk/client-auto-scaling@3.1178';
const MOST_PAGES = 100;

export function connectAutoScaling(options: AsgOptions): AutoScalingCall {
  return connect(
    async () => (await loadClient(INSTALL, () => import('@aws-sdk/client-auto-scaling'))).AutoScaling,
    options,
  );
}

export const titleOf = ({ name, cluster, nodeGroup }: AsgOptions): string =>
  name ? `Auto Scaling group ${name}` : `node group ${cluster}/${nodeGroup}`;

/** Finds the group by its name, or by the tags that EKS puts on that of a node group. */
export async function describeGroup(call: AutoScalingCall, options: AsgOptions, context: Context): Promise<Described> {
  const { name, cluster = '', nodeGroup = '', region } = options;
  const Filters = [
    { Name: 'tag:eks:cluster-name', Values: [cluster] },
    { Name: 'tag:eks:nodegroup-name', Values: [nodeGroup] },
  ];
  const query = name ? { AutoScalingGroupNames: [name] } : { Filters };
  let NextToken: string | undefined;
  for (let page = 0; page === 0 || (NextToken && page < MOST_PAGES); page++) {
    const answer = await call(
      'autoscaling:DescribeAutoScalingGroups',
      (aws, sending) => aws.describeAutoScalingGroups({ ...query, NextToken }, sending),
      context,
    );
    if (!answer.AutoScalingGroups) throw new PrescaleError('invalid-response', "AWS's answer has no list of groups");
    // Only a group that is being deleted has a status.
    const group = answer.AutoScalingGroups.find(({ Status }) => !Status);
    if (group) return vetted(group, titleOf(options));
    ({ NextToken } = answer);
  }
  throw new PrescaleError('not-found', `There is no ${titleOf(options)} in ${region}`);
}

function vetted(group: AutoScalingGroup, title: string): Described {
  const { AutoScalingGroupName, DesiredCapacity, MinSize, MaxSize, DesiredCapacityType = 'units' } = group;
  if (!AutoScalingGroupName || ![DesiredCapacity, MinSize, MaxSize].every(Number.isInteger)) {
    throw new PrescaleError('invalid-response', `AWS's description of the ${title} lacks its name or its sizes`);
  }
  const weighted = [...(group.Instances ?? []), ...(group.MixedInstancesPolicy?.LaunchTemplate?.Overrides ?? [])];
  if (DesiredCapacityType !== 'units' || weighted.some(({ WeightedCapacity = '1' }) => WeightedCapacity !== '1')) {
    throw new PrescaleError(
      'unsupported-target',
      `The ${title} counts by weights, vCPUs or memory, and prescale counts instances. Give each size a group of its own`,
    );
  }
  return group as Described;
}

export const tagOf = ({ Tags = [] }: Described, key: string): string | undefined =>
  Tags.find(({ Key }) => Key === key)?.Value;

/** Sets tags that do not spread to the instances, and deletes those whose value is `undefined`. */
export async function writeTags(
  call: AutoScalingCall,
  group: Described,
  tags: Readonly<Record<string, string | undefined>>,
  context: Context,
): Promise<void> {
  const onGroup = { ResourceId: group.AutoScalingGroupName, ResourceType: 'auto-scaling-group' };
  const all = Object.entries(tags).map(([Key, Value]) => ({ ...onGroup, Key, Value }));
  const kept = all.filter(({ Value }) => Value !== undefined).map((tag) => ({ ...tag, PropagateAtLaunch: false }));
  const gone = all.filter(({ Value }) => Value === undefined);
  if (kept.length > 0)
    await call(
      'autoscaling:CreateOrUpdateTags',
      (aws, sending) => aws.createOrUpdateTags({ Tags: kept }, sending),
      context,
    );
  if (gone.length > 0)
    await call('autoscaling:DeleteTags', (aws, sending) => aws.deleteTags({ Tags: gone }, sending), context);
}
