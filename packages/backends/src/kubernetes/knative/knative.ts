import { type Backend, type Context, type Mode, PrescaleError, type Schema } from '@prescale/core';
import { checkCount } from '../../shared/check-count.js';
import { createApi, retryOnConflict } from '../client/api.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { checkRights, rightsTo } from '../client/rights.js';
import { mayRelease, mayScale, modeReader } from '../targets/mode.js';
import { boundsOf, busiestOf, floorPatch, isRaised, type Revision, type Service } from './revisions.js';

/** The options of `knative`. */
export interface KnativeOptions extends KubernetesOptions {
  /** The name of the Knative Service. */
  name: string;
}

/** What `knative` returns: a backend that has these optional abilities for certain. */
export type KnativeBackend = Backend & Required<Pick<Backend, 'release' | 'check'>>;

const API_VERSION = 'serving.knative.dev/v1';

const schema: Schema = {
  type: 'object',
  description: "Raises the min-scale of a Knative Service's Revision ahead of demand",
  required: ['namespace', 'name'],
  additionalProperties: false,
  properties: {
    namespace: nameSchema('The namespace of the Knative Service'),
    name: nameSchema('The name of the Knative Service'),
  },
};

/**
 * Scales a Knative Service by raising the `min-scale` of the Revision that gets most of its traffic. Knative's own
 * autoscaler stays as the safety net, and no new Revision is made. It needs Knative Serving 1.21 or later.
 *
 * The floor goes up to the Revision's `max-scale`. Your own value is kept in the annotation
 * `prescale/original-min-scale`, and `prescale/mode` is read on the Service. Once another Revision gets most of the
 * traffic, the next tick moves the floor to it. Until then it starts with your own minimum. A tick takes two requests,
 * as this backend does not watch.
 *
 * @example
 * knative({ namespace: 'ml', name: 'llama' });
 */
export function knative(options: KnativeOptions): KnativeBackend {
  checkKubernetesOptions(schema, options);
  const { namespace, name } = options;
  const what = `Knative Service ${namespace}/${name}`;
  const item = { apiVersion: API_VERSION, plural: 'services', namespace, name };
  const revisions = { apiVersion: API_VERSION, plural: 'revisions', namespace };
  const api = createApi(options.kubeConfig);
  const modeOf = modeReader();

  async function read(context: Context) {
    const service = await api.get<Service>(item, context);
    const all = await api.list<Revision>(revisions, { labelSelector: `serving.knative.dev/service=${name}` }, context);
    const current = all.find(({ metadata }) => metadata.name === busiestOf(service));
    if (!current) throw new PrescaleError('not-found', `${what} sends its traffic to no Revision yet`);
    const former = all.filter((revision) => revision !== current && isRaised(revision));
    return { current, former, mode: modeOf(service.metadata, what, context) };
  }

  async function setFloor(revision: Revision, wanted: number, context: Context): Promise<Revision> {
    const patch = floorPatch(revision, wanted);
    return patch ? api.patch<Revision>({ ...revisions, name: revision.metadata.name }, patch, context) : revision;
  }

  function move(wanted: number, allows: (mode: Mode | undefined) => boolean, context: Context): Promise<number> {
    return retryOnConflict(async () => {
      const { current, former, mode } = await read(context);
      if (!allows(mode)) return boundsOf(current).present;
      const moved = await setFloor(current, wanted, context);
      for (const revision of former) await setFloor(revision, 0, context);
      return boundsOf(moved).present;
    });
  }

  return {
    async observe(context) {
      const { current, former, mode } = await read(context);
      const { present: requested, original: min, max } = boundsOf(current);
      const desired = Math.max(requested, current.status?.desiredReplicas ?? 0);
      const ready = Math.min(desired, current.status?.actualReplicas ?? 0);
      // To the loop, a new Revision is a floor that was undone, so that it comes back in one step.
      const left = Math.max(0, ...former.map((revision) => boundsOf(revision).present));
      const hasMoved = former.length > 0 && mayScale(mode);
      const moved = hasMoved && { unsettled: true, ...(left > requested && !isRaised(current) && { reverted: left }) };
      const limits = { min, ...(max && { max }), ...(mode && { mode }) };
      return { requested, desired, ready, starting: desired - ready, isFloor: true, ...limits, ...moved };
    },

    async scaleTo(count, context) {
      checkCount(count);
      return { accepted: await move(count, mayScale, context) };
    },

    async release(context) {
      await move(0, mayRelease, context);
    },

    check: (context) =>
      checkRights(api, [...rightsTo(['get'], item), ...rightsTo(['list', 'patch'], revisions)], context),
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
knative.schema = schema;
