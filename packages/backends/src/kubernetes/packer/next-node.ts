import type { Context, NodeShape, NodeSurveyRequest, Resources } from '@prescale/core';
import { only } from '../../accelerators/quantity.js';
import { isDevice } from '../../accelerators/readiness.js';
import { whyMisfit } from '../../accelerators/room.js';
import { standingWarning } from '../../shared/standing-warning.js';
import { completeShape, isOfSize, learnShape, overheadOf, shapeOf, withoutOverhead } from './node-shape.js';
import type { Member } from './pool-layout.js';

type Predict = (members: readonly Member[], request: NodeSurveyRequest, context: Context) => NodeShape | undefined;

const UNKNOWN_SHAPE =
  'The pool has no ready node to learn from, so it asks for one node at first. Set the option node to order them all at once';

/** Says what a new node offers: by the option `node`, else by the size that the backend asks for, else by the pool's nodes. */
export function nextNode(given: NodeShape | undefined): Predict {
  const [warnUnknown, warnSize] = [standingWarning('node-shape-unknown'), standingWarning('node-size-differs')];
  let overhead: Resources = {};

  return (members, { shapes, nodeResources = {}, lastNode }, context) => {
    const pods = Object.values(shapes);
    const started = members.filter((member) => member.hasStarted);
    if (started.length > 0) overhead = overheadOf(started);
    // A card that fell off the bus may be gone from its node's capacity too, so a faulty node is the last resort.
    const healthy = started.filter(({ faults }) => faults.length === 0);
    const models = (healthy.length > 0 || (lastNode && !given) ? healthy : started).map(({ node }) => node);
    const ofSize = models.filter((node) => isOfSize(shapeOf(node), nodeResources));
    const learned = learnShape(ofSize.length > 0 ? ofSize : models, pods);
    if (given) return withoutOverhead(completeShape(given, learned), overhead);

    const seen = learned ? withoutOverhead(learned, overhead) : lastNode;
    warnUnknown(seen ? undefined : UNKNOWN_SHAPE, context);
    const asked = { allocatable: only(nodeResources, isDevice) };
    const isOtherSize = seen && ofSize.length === 0 && !isOfSize(seen, nodeResources);
    // What is asked for may leave out a resource that the pods need, and then only a real node can tell.
    const goesByAsked = isOtherSize && !pods.some((pod) => whyMisfit(asked, pod));
    warnSize(goesByAsked ? describeDifference(asked) : undefined, context);
    if (isOtherSize && lastNode && isOfSize(lastNode, nodeResources)) return lastNode;
    return goesByAsked ? asked : seen;
  };
}

function describeDifference({ allocatable }: NodeShape): string {
  const size = Object.entries(allocatable).map(([name, amount]) => `${amount} ${name}`);
  return `The pool's backend asks for nodes with ${size.join(' and ')}, and none of its nodes has just that. New ones are taken to. If they will not, correct its requests`;
}
