import { type Backend, type Context, optionError, PrescaleError, type Schema } from '@prescale/core';
import { createApi, groupOf } from './api.js';
import { type Hpa, hpasIn } from './floor.js';
import { checkClusterOptions, checkCount, type ClusterOptions, nameSchema } from './options.js';
import { BUILT_IN_KINDS, type TargetRef, targetsIn } from './targets.js';

/** The options of `scale`. */
export interface ScaleOptions extends ClusterOptions {
  /** The kind of the target, as in its manifest, such as `Deployment`. */
  kind: string;
  /** The name of the target. */
  name: string;
  /** As in its manifest. Not needed for a Deployment, StatefulSet, ReplicaSet or ReplicationController. */
  apiVersion?: string;
}

const schema: Schema = {
  type: 'object',
  description: 'Sets the replicas of anything with a /scale subresource',
  required: ['namespace', 'kind', 'name'],
  additionalProperties: false,
  properties: {
    namespace: nameSchema('The namespace of the target'),
    kind: {
      type: 'string',
      description: 'The kind of the target',
      pattern: '^[A-Z][A-Za-z0-9]*$',
      patternHint: 'a kind as in a manifest, such as Deployment',
    },
    name: nameSchema('The name of the target'),
    apiVersion: {
      type: 'string',
      description: 'The API version of the target, required for a custom kind',
      pattern: '^([a-z0-9][-a-z0-9.]*/)?[a-z0-9]+$',
      patternHint: 'an API version as in a manifest, such as apps/v1',
    },
  },
};

/**
 * Scales a Deployment, a StatefulSet, or any other resource with a `/scale` subresource.
 * It refuses a target that an HPA scales, as the two would undo each other: use `hpa` for that.
 *
 * @example
 * scale({ namespace: 'ml', kind: 'Deployment', name: 'llama' });
 */
export function scale(options: ScaleOptions): Backend & Required<Pick<Backend, 'replicaShape'>> {
  checkClusterOptions(schema, options);
  const { namespace, kind, name, apiVersion = BUILT_IN_KINDS.get(kind)?.apiVersion } = options;
  if (!apiVersion) {
    throw optionError(['apiVersion'], `is required unless kind is one of ${[...BUILT_IN_KINDS.keys()].join(', ')}`);
  }
  const target = { apiVersion, kind, name };
  const api = createApi(options.kubeConfig);
  const targets = targetsIn(api, namespace);

  // On every call, since an HPA can appear at any time.
  async function refuseIfAutoscaled(context: Context) {
    const hpas = await api.list<Hpa>(hpasIn(namespace), {}, context);
    const rival = hpas.find(({ spec }) => refersTo(spec.scaleTargetRef, target))?.metadata.name;
    if (!rival) return;
    throw new PrescaleError(
      'unsupported-target',
      `${kind} ${namespace}/${name} is scaled by the HPA ${rival}, which would undo each change. ` +
        `Use the hpa backend instead: hpa: { namespace: ${namespace}, name: ${rival} }`,
    );
  }

  return {
    async observe(context) {
      await refuseIfAutoscaled(context);
      const replicas = await targets.count(target, context);
      return { requested: replicas.desired, ...replicas };
    },

    async scaleTo(count, context) {
      checkCount(count);
      await refuseIfAutoscaled(context);
      return { accepted: await targets.set(target, count, context) };
    },

    replicaShape: (context) => targets.shape(target, context),
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
scale.schema = schema;

// Every version of a group serves the same objects.
function refersTo({ apiVersion, kind, name }: TargetRef, target: Required<TargetRef>): boolean {
  const isSameGroup = !apiVersion || groupOf(apiVersion) === groupOf(target.apiVersion);
  return isSameGroup && kind === target.kind && name === target.name;
}
