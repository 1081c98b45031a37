import type { Backend } from '../../contracts/backend.js';
import type { NodeShape, Packer, NodeSurvey } from '../../contracts/packer.js';
import type { Frame, Stage } from '../../frame/frame.js';
import { withinRateLimit } from '../../frame/retry-wait.js';
import type { SizingAt } from '../../options/sizing-options.js';
import { announceAbsences } from '../../stages/absences.js';
import { effect, withFailure } from '../../stages/effect.js';
import { readCapacity, withCapacity } from '../../stages/read-capacity.js';
import { withState } from '../../stages/stage.js';
import { planPool } from './plan.js';
import type { Tenant } from './tenant.js';

interface PoolState {
  readonly node?: NodeShape;
  /** The faulty nodes that were idle at the last survey. */
  readonly retired?: readonly string[];
  /** Those of them that the backend has been told to remove. */
  readonly leaving?: readonly string[];
}

const KEY = 'prescale/pool';
const stateOf = ({ state }: Frame): PoolState => state[KEY] ?? {};

/** Adds the `capacity` to a pool's frame. */
export function observeNodes(backend: Backend): Stage {
  return effect(async (frame, calls) => withCapacity(frame, await readCapacity(backend, frame, calls)));
}

/** Surveys the nodes, and adds the `plan`. Without a survey there is none, so the count is held. */
export function pack(backend: Backend, packer: Packer, tenants: readonly Tenant[], sizingAt: SizingAt): Stage {
  const { nodeLabels, nodeResources } = backend;
  return effect(async (frame, calls) => {
    const state = stateOf(frame);
    const claims = tenants.map((tenant) => [tenant.name, tenant.claim(frame)] as const);
    const shapes = Object.fromEntries(claims.flatMap(([name, claim]) => (claim ? [[name, claim.shape]] : [])));
    const request = { shapes, nodeLabels, nodeResources, lastNode: state.node };
    let survey: NodeSurvey;
    try {
      survey = await withinRateLimit('packer', frame, () => calls.run((context) => packer.survey(request, context)));
    } catch (thrown) {
      return withState(withFailure(frame, 'survey-failed', 'Could not read the nodes', thrown), KEY, {
        ...state,
        retired: [],
      });
    }

    const { node = state.node, retired = [] } = survey;
    // A node lingers in the cluster after the backend has let it go, and by then its substitute is on order.
    const leaving = retired.filter((name) => state.leaving?.includes(name));
    const nodesFor: NodeSurvey['nodesFor'] = (replicas) => survey.nodesFor(replicas) - leaving.length;
    const planned = planPool(frame, claims, { nodesFor, node }, sizingAt(frame));
    const absences = Object.entries(planned.demands).map(([name, { missing }]) => [name, missing] as const);
    return withState(announceAbsences(planned, absences), KEY, { node, retired, leaving });
  });
}

/** Has the backend remove the faulty nodes that have become idle. */
export function retire(backend: Backend): Stage {
  return effect(async (frame, calls) => {
    const state = stateOf(frame);
    const { retired = [] } = state;
    if (retired.length === 0 || !backend.removeHosts || frame.runtime.mode() !== 'active') return frame;
    try {
      await calls.run((context) => backend.removeHosts!(retired, context));
    } catch (thrown) {
      return withFailure(frame, 'write-failed', `Could not remove ${retired.join(', ')}`, thrown);
    }
    for (const node of retired.filter((name) => !state.leaving?.includes(name))) {
      const message = `Removing the faulty node ${node}, which is now idle`;
      frame.runtime.emit({ level: 'info', code: 'node-retired', message, data: { node } });
    }
    return withState(frame, KEY, { ...state, leaving: retired });
  });
}
