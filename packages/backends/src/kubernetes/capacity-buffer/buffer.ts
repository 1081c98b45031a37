import { createHash } from 'node:crypto';
import { type Context, isPrescaleError, PrescaleError } from '@prescale/core';
import { GPU } from '../../accelerators/cards.js';
import type { Api } from '../client/api.js';
import { ownObject } from '../client/cached-reads.js';
import { cachesIn } from '../client/caches.js';
import { type Right, rightsTo } from '../client/rights.js';
import type { Condition, Metadata } from '../objects/types.js';
import { nodeFillingPod } from '../placeholders/pod.js';
import { TO_WATCH } from '../targets/rights.js';
import type { CapacityBufferOptions } from './options.js';

/** The part of a CapacityBuffer that prescale reads. */
export interface Buffer {
  readonly metadata: Metadata;
  readonly spec: { readonly replicas?: number };
  readonly status?: { readonly replicas?: number; readonly conditions?: readonly Condition[] };
}

/** What a buffer is to say. */
export interface Order {
  /** The pool's count. */
  readonly nodes: number;
  /** The virtual pods that make the autoscaler keep as many, each on a node of its own. */
  readonly chunks: number;
}

/** A backend's CapacityBuffer, and the PodTemplate that it refers to. */
export interface BufferAccess {
  readonly rights: readonly Right[];
  peek(context: Context): Promise<Buffer | undefined>;
  /** Whether it says just that, and has its template. */
  says(buffer: Buffer | undefined, order: Order): boolean;
  write(order: Order, context: Context): Promise<void>;
  remove(context: Context): Promise<void>;
}

export const WAY_ROUND = 'Or use the placeholders backend, which needs no such API';

const API_VERSION = 'autoscaling.x-k8s.io/v1beta1';
// A buffer's own count depends on the real pods, so the pool's goes beside it.
const NODES = 'prescale/nodes';
const TEMPLATE = 'prescale/template';

const keep = ({ metadata, spec, status }: Buffer): Buffer => ({
  metadata: { ...metadata, managedFields: [] },
  spec,
  status,
});

export const nodesOf = (buffer: Buffer | undefined): number =>
  Math.max(0, parseInt(buffer?.metadata.annotations?.[NODES] ?? '', 10) || 0);

export const conditionOf = (buffer: Buffer | undefined, type: string): Condition | undefined =>
  buffer?.status?.conditions?.find((condition) => condition.type === type);

export function accessBuffer(api: Api, options: CapacityBufferOptions): BufferAccess {
  const { namespace, name, kubeConfig } = options;
  const buffers = { apiVersion: API_VERSION, plural: 'capacitybuffers', namespace };
  const templates = { apiVersion: 'v1', plural: 'podtemplates', namespace };
  const [item, templateName] = [{ ...buffers, name }, `prescale-${name}`];
  const { requests, tolerations = [] } = options;
  const ofCards = requests ? [] : [{ key: GPU, operator: 'Exists' }];
  const template = nodeFillingPod({ ...options, requests: requests ?? {}, tolerations: [...ofCards, ...tolerations] });
  const digest = createHash('sha256').update(JSON.stringify(template)).digest('hex').slice(0, 16);
  const own = ownObject(api, cachesIn(kubeConfig, namespace), { collection: buffers, keep }, name);

  async function vetted(reading: Promise<Buffer | undefined>): Promise<Buffer | undefined> {
    const buffer = await reading.catch((error: unknown) => {
      if (!isPrescaleError(error, 'not-found')) throw error;
      const remedy = `Install it with your node autoscaler. ${WAY_ROUND}`;
      throw new PrescaleError('not-found', `The cluster has no CapacityBuffer in ${API_VERSION}. ${remedy}`);
    });
    if (!buffer || buffer.metadata.annotations?.[NODES] !== undefined) return buffer;
    const message = `The CapacityBuffer ${namespace}/${name} was not made by prescale. Give the backend another name`;
    throw new PrescaleError('unsupported-target', message);
  }

  const isCurrent = (buffer: Buffer | undefined) => buffer?.metadata.annotations?.[TEMPLATE] === digest;
  const hasTemplate = (buffer: Buffer | undefined) =>
    isCurrent(buffer) && conditionOf(buffer, 'ReadyForProvisioning')?.reason !== 'PodTemplateNotFound';
  const says: BufferAccess['says'] = (buffer, { nodes, chunks }) =>
    buffer ? hasTemplate(buffer) && buffer.spec.replicas === chunks && nodesOf(buffer) === nodes : chunks === 0;

  return {
    rights: [
      ...rightsTo(['list', 'create', 'patch', 'delete'], buffers),
      ...rightsTo(['watch'], buffers, TO_WATCH),
      ...rightsTo(['create', 'delete'], templates),
    ],
    peek: (context) => vetted(own.peek(context)),
    says,

    // The buffer comes first and goes last, so that no template is ever left with nothing to tell of it.
    async write({ nodes, chunks }, context) {
      const buffer = await vetted(own.readToWrite(context));
      if (buffer && says(buffer, { nodes, chunks })) return;
      const annotations = { [NODES]: `${nodes}` };
      const spec = { replicas: chunks, podTemplateRef: { name: templateName } };
      const created = { apiVersion: API_VERSION, kind: 'CapacityBuffer', metadata: { name, annotations }, spec };
      if (!buffer) await api.create(buffers, created, context);
      if (!isCurrent(buffer)) await api.remove({ ...templates, name: templateName }, {}, context);
      if (!hasTemplate(buffer)) {
        await api.create(templates, { metadata: { name: templateName }, template }, context).catch((error: unknown) => {
          if (!isCurrent(buffer) || !isPrescaleError(error, 'conflict')) throw error;
        });
      }
      await api.patch(item, { metadata: { annotations: { ...annotations, [TEMPLATE]: digest } }, spec }, context);
    },

    async remove(context) {
      if (!(await vetted(own.peek(context))) || !(await vetted(own.readToWrite(context)))) return;
      await api.remove({ ...templates, name: templateName }, {}, context);
      await api.remove(item, {}, context);
    },
  };
}
