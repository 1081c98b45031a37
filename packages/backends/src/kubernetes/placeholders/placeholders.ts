import {
  type Backend,
  type Context,
  isPrescaleError,
  parseDuration,
  PrescaleError,
  type Shortfall,
} from '@prescale/core';
import { parseQuantities } from '../../accelerators/quantity.js';
import { checkCount } from '../../shared/check-count.js';
import { standingWarning } from '../../shared/standing-warning.js';
import { createApi } from '../client/api.js';
import { listerOf } from '../client/cached-reads.js';
import { NO_CACHES } from '../client/caches.js';
import { checkRights, rightsTo } from '../client/rights.js';
import { deviceAdder } from '../inventory/inventory.js';
import { listNodes, NODE_RIGHTS, podsOn, withPods } from '../nodes/nodes.js';
import { selectorOf } from '../objects/label-selector.js';
import { PLACEHOLDER_LABEL, PODS } from '../objects/pods.js';
import type { Pod } from '../objects/types.js';
import { refusalOf } from '../objects/unschedulable.js';
import { holdingsIn } from './holdings.js';
import { checkPlaceholdersOptions, DEFAULTS, type PlaceholdersOptions, schema } from './options.js';
import { placeholderPod } from './pod.js';
import { checkClass, faultOfPriority, missingClass } from './priority.js';

/** What `placeholders` returns: a backend that has these optional abilities for certain. */
export type PlaceholdersBackend = Backend &
  Required<Pick<Backend, 'nodeLabels' | 'nodeResources' | 'release' | 'cancelShortfall' | 'check'>>;

/**
 * A backend of nodes for any cluster that has a node autoscaler. Its count is of nodes: those that real pods run on or
 * wait for, and one more for each low-priority pause pod that it keeps. Real pods preempt those.
 *
 * A pending pod counts as waiting for these nodes if it fits one, and its own `nodeSelector` holds this one, is a part
 * of it, or matches one of the nodes. Affinity is not read. A placeholder that has no node after `startTimeout` is a
 * shortfall with the reason `unschedulable`.
 *
 * @example
 * placeholders({ namespace: 'ml', name: 'l4', nodeSelector: { pool: 'l4' }, requests: { 'nvidia.com/gpu': 4 } });
 */
export function placeholders(options: PlaceholdersOptions): PlaceholdersBackend {
  checkPlaceholdersOptions(options);
  const { namespace, name, nodeSelector, priorityClassName = DEFAULTS.priorityClassName } = options;
  const perNode = parseQuantities(options.requests);
  const timeoutMs = parseDuration(options.startTimeout ?? DEFAULTS.startTimeout);
  const api = createApi(options.kubeConfig);
  const own = { ...PODS, namespace };
  const addDevices = deviceAdder(listerOf(api, NO_CACHES));
  const warnPriority = standingWarning('priority-class-wrong');

  const listOwn = (context: Context) => api.list<Pod>(own, { labelSelector: `${PLACEHOLDER_LABEL}=${name}` }, context);

  // In the order in which a node changes hands, so that one that does so meanwhile is seen twice rather than never.
  async function look(context: Context) {
    const pods = await listOwn(context);
    const pending = await podsOn(api, '', context);
    const nodes = await withPods(api, await listNodes(api, selectorOf(nodeSelector), context), context);
    const holdings = holdingsIn(
      { placeholders: pods, ...(await addDevices({ nodes, pending }, context)) },
      nodeSelector,
      perNode,
    );
    const waitedMs = ({ metadata }: Pod) => context.now - Date.parse(metadata.creationTimestamp ?? '');
    const stuck = holdings.holding.filter((pod) => !pod.spec.nodeName && waitedMs(pod) > timeoutMs);
    return { ...holdings, pods, stuck };
  }

  async function remove(pods: readonly Pod[], context: Context) {
    for (const { metadata } of pods) await api.remove({ ...own, name: metadata.name }, {}, context);
  }

  // The lowest free number, so that a request whose answer was lost names the same pod again.
  async function add(count: number, existing: readonly Pod[], context: Context) {
    const taken = new Set(existing.map(({ metadata }) => metadata.name));
    for (let number = 0; count > 0; number++) {
      if (taken.has(`${name}-${number}`)) continue;
      await api.create(own, placeholderPod(`${name}-${number}`, options), context).catch((error: unknown) => {
        throw explained(error, priorityClassName);
      });
      count--;
    }
  }

  return {
    nodeLabels: nodeSelector,
    nodeResources: perNode,

    async observe(context) {
      const { forWork, holding, sharing, spent, ready, stuck, pods } = await look(context);
      if (pods[0]) warnPriority(faultOfPriority(pods[0].spec.priority ?? 0, priorityClassName), context);
      const requested = forWork + holding.length;
      const starting = requested - ready - stuck.length;
      const [shortfall, unsettled] = [
        shortfallOf(stuck),
        spent.length > 0 || (sharing.length > 0 && holding.length === 0),
      ];
      return { requested, desired: requested, ready, starting, min: forWork, shortfall, unsettled };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const { forWork, holding, sharing, spent, pods } = await look(context);
      const wanted = Math.max(0, count - forWork);
      await add(wanted - holding.length, pods, context);
      const surplus = holding.slice(0, Math.max(0, holding.length - wanted));
      await remove([...spent, ...surplus, ...(wanted === 0 ? sharing : [])], context);
      return { accepted: forWork + wanted };
    },

    async cancelShortfall(context) {
      await remove((await look(context)).stuck, context);
    },

    async release(context) {
      await remove(await listOwn(context), context);
    },

    check: async (context) => [
      ...(await checkRights(api, [...rightsTo(['create', 'delete'], own), ...NODE_RIGHTS], context)),
      ...(await checkClass(api, priorityClassName, context)),
    ],
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
placeholders.schema = schema;

function shortfallOf(stuck: readonly Pod[]): Shortfall | undefined {
  if (!stuck[0]) return undefined;
  const message = `no node has come for ${stuck[0].metadata.name}. ${refusalOf(stuck[0])?.message ?? ''}`.trim();
  return { count: stuck.length, reason: 'unschedulable', message };
}

/** The API server says "forbidden" of much that is no matter of rights. */
function explained(error: unknown, className: string): unknown {
  if (!isPrescaleError(error, 'permission-denied')) return error;
  if (error.message.includes('exceeded quota')) return new PrescaleError('quota', error.message);
  return error.message.includes('no PriorityClass') ? new PrescaleError('not-found', missingClass(className)) : error;
}
