import { type Context, MINUTE_MS, type Notice, SECOND_MS, systemClock, toPrescaleError } from '@prescale/core';
import { type Api, type Collection, createApi } from '../client/api.js';
import { type Informer, openInformer } from '../client/informer.js';
import { checkRights, rightsTo } from '../client/rights.js';
import { hpasIn } from '../objects/hpas.js';
import { eventRights } from '../targets/events.js';
import { targetsIn } from '../targets/targets.js';
import { type Found, HPA_KIND, type Served, toFound } from './candidates.js';
import { type DiscoveryOptions, kindsOf } from './options.js';

type Place = Pick<Found, 'namespace' | 'kind' | 'apiVersion'>;

/** One apply changes an HPA and its target together, and a list gives a thousand objects at once. */
const SETTLE_MS = 200;
const FIRST_READING_MS = 20 * SECOND_MS;
/** A custom kind may be installed later. */
const FIND_AGAIN_MS = MINUTE_MS;

function placesOf(options: DiscoveryOptions): Place[] {
  return [...new Set(options.namespaces)].flatMap((namespace) => [
    { namespace, kind: HPA_KIND, apiVersion: hpasIn(namespace).apiVersion },
    ...kindsOf(options).map((kind) => ({ namespace, ...kind })),
  ]);
}

async function collectionOf(api: Api, { namespace, kind, apiVersion }: Place, context: Context): Promise<Collection> {
  if (kind === HPA_KIND) return hpasIn(namespace);
  const any = await targetsIn(api, namespace).locate({ kind, apiVersion, name: 'NAME' }, context);
  return { apiVersion: any.apiVersion, plural: any.plural, namespace, onlyMetadata: true };
}

/**
 * Gives `take` all the objects once they have been read, and again after each change to what discovery reads of them.
 * While a watch fails, its objects stay as they were last seen, so that an outage hands nothing back.
 */
export async function watchObjects(
  options: DiscoveryOptions,
  { signal, emit }: Pick<Context, 'signal' | 'emit'>,
  take: (objects: Found[]) => void,
): Promise<void> {
  const api = createApi(options.kubeConfig);
  const informers = new Map<Place, Informer<Found>>();
  const places = placesOf(options);
  const unread = new Set(places);
  let hasBegun = false;
  let settling: NodeJS.Timeout | undefined;

  function takeAll(): void {
    settling = undefined;
    if (signal.aborted) return;
    for (const [place, informer] of informers)
      if (informer.isLive() || informer.list().length > 0) unread.delete(place);
    const objects = places.flatMap((place) => informers.get(place)?.list() ?? []);
    take(objects.filter((found) => ![...unread].some((place) => mayRestOn(found, place))));
  }
  function onChange(now?: Found, before?: Found): void {
    if (hasBegun && JSON.stringify(now) !== JSON.stringify(before)) settling ??= setTimeout(takeAll, SETTLE_MS);
  }

  async function follow(place: Place): Promise<void> {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), FIRST_READING_MS);
    const limited = AbortSignal.any([signal, patience.signal]);
    const onProblem = (thrown: unknown): void => void (signal.aborted || emit(failureToWatch(place, thrown)));
    try {
      const collection = await collectionOf(api, place, { now: systemClock.now(), signal: limited, emit });
      const keep = (served: Served): Found => toFound(served, place);
      const informer = await openInformer(options.kubeConfig, { collection, keep }, { onChange, onProblem });
      if (signal.aborted) return informer.stop();
      informers.set(place, informer);
      await informer.ready(limited).catch(() => {});
    } catch (thrown) {
      onProblem(thrown);
      setTimeout(() => void (signal.aborted || follow(place)), FIND_AGAIN_MS).unref();
    } finally {
      clearTimeout(timer);
    }
  }

  signal.addEventListener('abort', () => informers.forEach((informer) => informer.stop()), { once: true });
  await Promise.all(places.map(follow));
  hasBegun = true;
  takeAll();
}

/** An HPA with no settings of its own must not pass for abandoned only because its target could not be read. */
function mayRestOn({ namespace, hpa, settings }: Found, place: Place): boolean {
  return namespace === place.namespace && hpa?.target.kind === place.kind && Object.keys(settings).length === 0;
}

function failureToWatch({ namespace, kind }: Place, thrown: unknown): Notice {
  const { code, message } = toPrescaleError(thrown);
  const words = `Changes to the annotations of each ${kind} in ${namespace} go unseen for now: ${message}`;
  return {
    level: 'error',
    code: 'discovery-failed',
    message: words,
    data: { error: code, source: `${namespace}/${kind}` },
  };
}

export async function checkWatching(options: DiscoveryOptions, context: Context): Promise<Notice[]> {
  const api = createApi(options.kubeConfig);
  const collections = await Promise.all(placesOf(options).map((place) => collectionOf(api, place, context)));
  const rights = collections.flatMap((collection) => rightsTo(['list', 'watch'], collection));
  return checkRights(api, [...rights, ...options.namespaces.flatMap(eventRights)], context);
}
