import { type Context, MINUTE_MS, PrescaleError, toPrescaleError } from '@prescale/core';
import { inCluster } from '../cloud/in-cluster.js';
import type { CloudBackend } from '../cloud-policy/cloud.js';
import { createPolicy } from '../cloud-policy/policy.js';
import type { Provider } from '../cloud-policy/provider.js';
import { type Api, createApi } from '../kubernetes/client/api.js';
import { connectAutoScaling, titleOf, writeTags } from './auto-scaling.js';
import { checkAsg } from './check.js';
import { createGroupReader, type Group, NOTE_TAG } from './group.js';
import { withInstanceIds } from './host-names.js';
import { type AsgOptions, checkAsgOptions, schema } from './options.js';

/** What `asg` returns: a backend that has these optional abilities for certain. */
export type AsgBackend = CloudBackend;

// How long the group is given to end an instance that came just as its order was withdrawn.
const SCALE_IN_MS = 2 * MINUTE_MS;

/**
 * Scales an EC2 Auto Scaling group, or that of a managed node group of EKS, in instances.
 *
 * Beside the Cluster Autoscaler or a scaling policy it moves the group's minimum. Alone, it grows by the desired
 * capacity, and shrinks by terminating named idle instances, which it drains first if they are nodes.
 *
 * `busyHosts` may name an instance by its ID, private address, or host or node name. A host name of your own matches no
 * instance, so have such workers report their instance ID. Nodes are drained, and busy ones marked for the Cluster
 * Autoscaler, as `gke` does it.
 *
 * A launch that fails in the group's activities is a shortfall. To cancel it, prescale protects the running instances,
 * and lowers the desired capacity. Mode `off` restores the minimum, and unprotects idle instances.
 *
 * @example
 * asg({ region: 'us-east-1', cluster: 'prod', nodeGroup: 'l4' });
 */
export function asg(options: AsgOptions): AsgBackend {
  checkAsgOptions(options);
  const { nodeGroup, nodeLabels = nodeGroup ? { 'eks.amazonaws.com/nodegroup': nodeGroup } : undefined } = options;
  const settings = { ...options, busyHosts: options.busyHosts && withInstanceIds(options.busyHosts, options) };
  const api = createApi(options.kubeConfig);
  const group = groupProvider(api, options);
  if (!nodeLabels) return createPolicy(group, settings).backend;
  const hasNeverRun = ({ lifecycle }: Group['machines'][number]) => lifecycle === 'Pending';
  const nodes = inCluster({ ...group, nodeLabels, hasNeverRun }, api, settings);
  return createPolicy(nodes, settings).backend;
}

/** The JSON Schema of the options, without `credentials`, `kubeConfig` and `busyHosts`. */
asg.schema = schema;

function groupProvider(api: Api, options: AsgOptions): Provider<Group> {
  const call = connectAutoScaling(options);
  let loweredAt = -Infinity;

  function terminate(InstanceId: string, ShouldDecrementDesiredCapacity: boolean, context: Context) {
    const order = { InstanceId, ShouldDecrementDesiredCapacity };
    return call(
      'autoscaling:TerminateInstanceInAutoScalingGroup',
      (aws, sending) => aws.terminateInstanceInAutoScalingGroup(order, sending),
      context,
    );
  }

  return {
    name: 'asg',
    title: titleOf(options),
    // Each takes a call of its own, and all must fit into one tick.
    mostAtOnce: 25,
    resizeIsSafe: true,
    read: createGroupReader(call, api, options),

    async resize(DesiredCapacity, { described, protection, size, machines }, context) {
      if (DesiredCapacity < size) {
        // If an order is filled at this moment, the group ends an instance of its choice. This leaves it only the new one.
        await protection.set(
          machines.map(({ id }) => id),
          true,
          context,
        );
        loweredAt = context.now;
      }
      const order = { AutoScalingGroupName: described.AutoScalingGroupName, DesiredCapacity, HonorCooldown: false };
      await call('autoscaling:SetDesiredCapacity', (aws, sending) => aws.setDesiredCapacity(order, sending), context);
    },

    async remove(machines, { size, min = 0 }, context) {
      for (const [done, { id }] of machines.entries()) {
        // AWS refuses to go below the minimum, so there a faulty instance is replaced.
        await terminate(id, size - done > min, context).catch((error: unknown) => {
          if (done === 0) throw error;
          const message = `Only ${done} of ${machines.length} instances were terminated. ${toPrescaleError(error).message}`;
          throw new PrescaleError('unavailable', message);
        });
      }
    },

    setMinimum(MinSize, { described: { AutoScalingGroupName } }, context) {
      return call(
        'autoscaling:UpdateAutoScalingGroup',
        (aws, sending) => aws.updateAutoScalingGroup({ AutoScalingGroupName, MinSize }, sending),
        context,
      );
    },

    saveNote: (note, { described }, context) => writeTags(call, described, { [NOTE_TAG]: note }, context),

    async protect(hosts, isOn, { protection, size, machines }, context) {
      const isScalingIn = machines.length > size && Math.abs(context.now - loweredAt) < SCALE_IN_MS;
      if (isOn || !isScalingIn)
        await protection.set(
          hosts.map(({ id }) => id),
          isOn,
          context,
        );
    },

    check: (context) => checkAsg(call, options, context),
  };
}
