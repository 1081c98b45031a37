import type { Instance } from '@aws-sdk/client-auto-scaling';
import { type Context, optionError } from '@prescale/core';
import type { Machine, MachineGroup } from '../cloud-policy/cloud.js';
import type { Api } from '../kubernetes/client/api.js';
import { watchLaunches } from './activities.js';
import { type AutoScalingCall, type Described, describeGroup, tagOf, titleOf } from './auto-scaling.js';
import { watchClusterAutoscaler } from './cluster-autoscaler.js';
import type { AsgOptions } from './options.js';
import { watchPolicies } from './policies.js';
import { type Protection, protectionOf } from './protection.js';

/** A group at one moment. */
export interface Group extends MachineGroup<Machine & { readonly lifecycle: string }> {
  readonly described: Described;
  readonly protection: Protection;
}

export const NOTE_TAG = 'prescale/original-minimum';

// The list of states grows, so those that no longer count towards the size are named, and the rest are kept.
const OUTSIDE = /^(Terminat|Detach|Warmed|Standby|EnteringStandby)/;
const OF_A_CLUSTER = /^(eks:nodegroup-name$|kubernetes\.io\/cluster\/|k8s\.io\/cluster-autoscaler\/enabled$)/;

function phaseOf({ LifecycleState, HealthStatus = '' }: Instance): Machine['phase'] {
  if (HealthStatus.toLowerCase() === 'unhealthy') return 'failed';
  return LifecycleState === 'InService' ? 'ready' : 'starting';
}

/** Returns a function that reads the group. It never writes. */
export function createGroupReader(
  call: AutoScalingCall,
  api: Api,
  options: AsgOptions,
): (context: Context) => Promise<Group> {
  const hasPolicy = watchPolicies(call);
  const hasClusterAutoscaler = watchClusterAutoscaler(api);
  const shortageOf = watchLaunches(call);

  return async (context) => {
    const described = await describeGroup(call, options, context);
    const { DesiredCapacity: size, MinSize: min, MaxSize: max, Instances = [], Tags = [] } = described;
    if (!options.nodeLabels && !options.nodeGroup && Tags.some(({ Key = '' }) => OF_A_CLUSTER.test(Key))) {
      const why = `the instances of the ${titleOf(options)} are Kubernetes nodes, whose pods would go unseen`;
      throw optionError(['nodeLabels'], `is required, or cluster and nodeGroup in place of name: ${why}`);
    }
    const protection = protectionOf(call, described);
    const machines = Instances.filter(({ LifecycleState = '' }) => !OUTSIDE.test(LifecycleState)).map((instance) => {
      const { InstanceId: id = '', AvailabilityZone: zone, LifecycleState: lifecycle = '' } = instance;
      return { id, zone, lifecycle, phase: phaseOf(instance), protectedBy: protection.by(id) };
    });
    return {
      described,
      protection,
      size,
      min,
      max,
      // In a fixed order, so that the same state gives the same removals.
      machines: machines.sort((a, b) => (a.id < b.id ? 1 : -1)),
      isAutoscaled:
        options.autoscaler ??
        ((await hasPolicy(described, context)) || (await hasClusterAutoscaler(described, context))),
      note: tagOf(described, NOTE_TAG),
      shortage: await shortageOf(described, size - machines.length, context),
    };
  };
}
