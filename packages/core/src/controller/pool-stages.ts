import type { Backend } from '../contracts/backend.js';
import type { NodeShape, Packer, Survey } from '../contracts/packer.js';
import { type PrescaleError, toPrescaleError } from '../errors.js';
import { type Calls, failure } from '../frame/calls.js';
import type { Frame, Stage } from '../frame/frame.js';
import { leadOnGrid, type Sizing } from '../options/sizing-options.js';
import { announceAbsences } from '../stages/absences.js';
import { effect } from '../stages/effect.js';
import { readCapacity } from '../stages/read-capacity.js';
import { withState } from '../stages/stage.js';
import { type Claims, planPool } from './pool-plan.js';
import type { Tenant } from './tenant.js';

interface PoolState {
  readonly node?: NodeShape;
  /** The faulty nodes that were idle at the last survey. */
  readonly retired?: readonly string[];
  /** Those of them that the backend has been told to remove. */
  readonly leaving?: readonly string[];
}

interface PoolParts {
  backend: Backend;
  packer: Packer;
  tenants: readonly Tenant[];
  sizing: Sizing;
}

const KEY = 'prescale/pool';
const stateOf = ({ state }: Frame): PoolState => state[KEY] ?? {};

/** Reads the backend and the nodes, and adds the `capacity` and the `plan`. Without a survey the count is held. */
export function pack({ backend, packer, tenants, sizing }: PoolParts): Stage {
  async function survey(claims: Claims, frame: Frame, calls: Calls): Promise<Survey | PrescaleError> {
    const shapes = Object.fromEntries(claims.flatMap(([name, claim]) => (claim ? [[name, claim.shape]] : [])));
    const request = { shapes, nodeLabels: backend.nodeLabels, lastNode: stateOf(frame).node };
    try {
      return await calls.run((context) => packer.survey(request, context));
    } catch (thrown) {
      const error = toPrescaleError(thrown);
      frame.runtime.emit(failure('survey-failed', 'Could not read the nodes', error));
      return error;
    }
  }

  return effect(async (input, calls) => {
    const claims = tenants.map((tenant) => [tenant.name, tenant.claim(input)] as const);
    const [capacity, found] = await Promise.all([readCapacity(backend, input, calls), survey(claims, input, calls)]);
    const errors = [...input.errors, ...[capacity, found].filter((result) => result instanceof Error)];
    const frame = { ...input, errors, capacity: capacity instanceof Error ? undefined : capacity };
    const state = stateOf(input);
    if (found instanceof Error) return withState(frame, KEY, { ...state, retired: [] });

    const { node = state.node, retired = [] } = found;
    // A node lingers in the cluster after the backend has let it go, and by then its substitute is on order.
    const leaving = retired.filter((name) => state.leaving?.includes(name));
    const nodesFor: Survey['nodesFor'] = (replicas) => found.nodesFor(replicas) - leaving.length;
    const planned = planPool(claims, nodesFor, leadOnGrid(sizing, frame.intervalMs));
    const absences = Object.entries(planned.demands).map(([name, { missing }]) => [name, missing] as const);
    return withState(announceAbsences({ ...frame, ...planned }, absences), KEY, { node, retired, leaving });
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
      const error = toPrescaleError(thrown);
      frame.runtime.emit(failure('write-failed', `Could not remove ${retired.join(', ')}`, error));
      return { ...frame, errors: [...frame.errors, error] };
    }
    for (const node of retired.filter((name) => !state.leaving?.includes(name))) {
      const message = `Removing the faulty node ${node}, which is now idle`;
      frame.runtime.emit({ level: 'info', code: 'node-retired', message, data: { node } });
    }
    return withState(frame, KEY, { ...state, leaving: retired });
  });
}
