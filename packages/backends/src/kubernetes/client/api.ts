import { type Context, isPrescaleError, PrescaleError } from '@prescale/core';
import { replyBudget } from '../../shared/bounded-reply.js';
import { defaultKubeConfig } from './kubeconfig.js';
import type { KubeConfigLike } from './options.js';
import { Refusal } from './refusal.js';
import { createTransport, type Manner, type Request } from './transport.js';

/** The objects of one kind: in one namespace, or without one, in the whole cluster. */
export interface Collection {
  readonly apiVersion: string;
  readonly plural: string;
  readonly namespace?: string;
  /** Asks for answers that hold only `metadata`, where the rest is large. */
  readonly onlyMetadata?: boolean;
}

/** One object, or a subresource of it. */
export interface Item extends Collection {
  readonly name: string;
  readonly subresource?: string;
}

/** An entry in the list of what an API group serves. */
export interface ApiResource {
  readonly name: string;
  readonly kind: string;
}

/** The few calls that prescale makes. They can be aborted, and fail with prescale's errors. */
export interface Api {
  get<T>(item: Item, context: Context): Promise<T>;
  /** Every page. */
  list<T>(collection: Collection, query: Record<string, string>, context: Context): Promise<T[]>;
  /** One page at a time, for a caller that keeps less than it is sent. */
  pages<T>(collection: Collection, query: Record<string, string>, context: Context): AsyncIterable<Page<T>>;
  /** A merge patch. With `metadata.resourceVersion` it is a compare-and-swap. */
  patch<T>(item: Item, patch: object, context: Context): Promise<T>;
  /** Into a collection, or into an item's subresource, such as a pod's `eviction`. */
  create<T>(where: Collection | Item, object: object, context: Context): Promise<T>;
  /** `options` are `DeleteOptions`. What is already gone is no failure. */
  remove(item: Item, options: object, context: Context): Promise<void>;
  discover(apiVersion: string, context: Context): Promise<ApiResource[]>;
}

export interface Page<T> {
  readonly items: T[] | null;
  readonly metadata?: { readonly continue?: string; readonly resourceVersion?: string };
}

// A controller that writes the object's status is the usual rival, and seldom wins twice.
const MOST_ATTEMPTS = 5;
const OBJECT = ['spec', 'metadata'];
const PAGE_SIZE = '500';

/** Connects on first use, and tries again on later calls if no cluster was found. */
export function createApi(kubeConfig?: KubeConfigLike, manner: Manner = {}): Api {
  const exchange = createTransport(manner);

  /** A true answer has one of `fields`. Without that check, a proxy's `{}` would read as no replicas. */
  async function call<T>(action: string, request: Request, fields: string[], context: Context) {
    kubeConfig ??= await defaultKubeConfig();
    const reply = await exchange(kubeConfig, request, context);
    if (reply.status >= 300) throw new Refusal(action, reply, context.now);
    if (fields.some((field) => reply.body?.[field])) return reply.body as T;
    throw new PrescaleError('invalid-response', `Could not ${action}: the answer is not a Kubernetes object`);
  }
  const write = <T>(verb: string, method: Request['method'], where: Collection, body: object, context: Context) => {
    const path = `${pathOf(where)}?fieldManager=prescale`;
    return call<T>(`${verb} ${describe(where)}`, { ...about(where), method, path, body }, OBJECT, context);
  };

  async function* pages<T>(collection: Collection, query: Record<string, string>, context: Context) {
    // An empty list of metadata has `items: null`.
    const fields = collection.onlyMetadata ? ['items', 'metadata'] : ['items'];
    const budget = replyBudget('Kubernetes');
    let next: string | undefined;
    do {
      const search = new URLSearchParams({ ...query, limit: PAGE_SIZE, ...(next && { continue: next }) });
      const path = `${pathOf(collection)}?${search.toString()}`;
      const request = { ...about(collection, 'List'), method: 'GET', path, budget } as const;
      const page = await call<Page<T>>(`list ${describe(collection)}`, request, fields, context);
      yield page;
      next = page.metadata?.continue;
    } while (next);
  }

  return {
    get: (item, context) =>
      call(`get ${describe(item)}`, { ...about(item), method: 'GET', path: pathOf(item) }, OBJECT, context),
    patch: (item, patch, context) => write('patch', 'PATCH', item, patch, context),
    create: (where, object, context) => write('create', 'POST', where, object, context),
    async remove(item, options, context) {
      const request = { resource: resourceOf(item), method: 'DELETE', path: pathOf(item), body: options } as const;
      await call(`delete ${describe(item)}`, request, ['kind'], context).catch((error: unknown) => {
        if (!isPrescaleError(error, 'not-found')) throw error;
      });
    },
    pages,
    async list<T>(collection: Collection, query: Record<string, string>, context: Context) {
      const items: T[] = [];
      for await (const page of pages<T>(collection, query, context)) items.push(...(page.items ?? []));
      return items;
    },
    async discover(apiVersion, context) {
      const request = { resource: apiVersion, method: 'GET', path: rootOf(apiVersion) } as const;
      const action = `find the API ${apiVersion}`;
      return (await call<{ resources: ApiResource[] }>(action, request, ['resources'], context)).resources;
    },
  };
}

/** Repeats a read and its compare-and-swap for as long as someone else writes in between, within reason. */
export async function retryOnConflict<T>(readAndWrite: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await readAndWrite();
    } catch (error) {
      if (attempt === MOST_ATTEMPTS || !isPrescaleError(error, 'conflict')) throw error;
    }
  }
}

/** `apps` for `apps/v1`, and nothing for the core group's `v1`. */
export function groupOf(apiVersion: string): string {
  return apiVersion.includes('/') ? apiVersion.split('/')[0]! : '';
}

function rootOf(apiVersion: string): string {
  return `${groupOf(apiVersion) ? '/apis' : '/api'}/${apiVersion}`;
}

export function pathOf({ apiVersion, namespace, plural, name, subresource }: Collection & Partial<Item>): string {
  const parts = [namespace && 'namespaces', namespace, plural, name, subresource].filter((part) => part !== undefined);
  return [rootOf(apiVersion), ...parts.map(encodeURIComponent)].join('/');
}

/** As a Role's rule names it, such as `deployments/scale`. */
export function resourceOf({ plural, subresource }: Collection & Partial<Item>): string {
  return subresource ? `${plural}/${subresource}` : plural;
}

/** The header that asks for one object of a collection, or for a list of them. */
export function acceptOf({ onlyMetadata }: Collection, form: '' | 'List' = ''): string {
  const partial = `application/json;as=PartialObjectMetadata${form};g=meta.k8s.io;v=v1, `;
  return `${onlyMetadata ? partial : ''}application/json`;
}

function about(where: Collection, form: '' | 'List' = ''): Pick<Request, 'resource' | 'accept'> {
  return { resource: resourceOf(where), accept: acceptOf(where, form) };
}

/** In the terms of a Role's rules. */
export function describe(what: Collection & Partial<Item>): string {
  const { apiVersion, namespace, name } = what;
  const where = namespace ? `in namespace ${namespace}` : 'in the whole cluster';
  return `${resourceOf(what)}${name ? ` "${name}"` : ''} (API group "${groupOf(apiVersion)}") ${where}`;
}
