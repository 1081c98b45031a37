import type { Backend, Context } from '@prescale/core';
import { createApi } from '../client/api.js';
import { floorOf } from '../hpa/floor.js';
import { hpa } from '../hpa/hpa.js';
import { liftHolds } from '../hpa/lift-holds.js';
import { type Hpa, hpasIn } from '../objects/hpas.js';
import { scale } from '../scale/scale.js';
import { mayRelease, mayScale } from '../targets/mode.js';
import { DISCOVERED_ANNOTATION } from './annotations.js';
import type { Candidate } from './candidates.js';
import type { DiscoveryOptions } from './options.js';

/** What scales a candidate. `isMarked` says whether its HPA had the mark when it was last seen. */
export function backendOf(candidate: Candidate, options: DiscoveryOptions, isMarked: () => boolean): Backend {
  const { namespace, target, hpa: found } = candidate;
  const { kubeConfig, conceal = (message) => message } = options;
  const backend = found
    ? markingHpa(namespace, found.name, options, isMarked)
    : scale({ namespace, ...target, kubeConfig });
  return {
    ...backend,
    recordEvent: (event, context) => backend.recordEvent!({ ...event, message: conceal(event.message) }, context),
  };
}

/** For a workload that cannot run. Its `release` leaves the floor, and only lets the HPA scale down again. */
export function unholding(backend: Backend, { namespace, hpa }: Candidate, { kubeConfig }: DiscoveryOptions): Backend {
  const release = async (context: Context) =>
    void (await liftHolds({ namespace, name: hpa!.name, kubeConfig }, context));
  return { ...backend, release };
}

/** The mark goes on before the floor rises, and comes off after it is back, so that no crash can strand a floor. */
function markingHpa(namespace: string, name: string, options: DiscoveryOptions, isMarked: () => boolean): Backend {
  const { kubeConfig } = options;
  const backend = hpa({ ...options.hpa, namespace, name, kubeConfig });
  const [api, item] = [createApi(kubeConfig), { ...hpasIn(namespace), name }];
  const mark = (value: string | null, context: Context, resourceVersion?: string) =>
    api.patch(item, { metadata: { resourceVersion, annotations: { [DISCOVERED_ANNOTATION]: value } } }, context);
  let isPaused = false;

  return {
    ...backend,
    async observe(context) {
      const capacity = await backend.observe(context);
      isPaused = !mayRelease(capacity.mode);
      // As when a workload has moved here from the operator's file.
      const lacksMark = mayScale(capacity.mode) && capacity.requested > capacity.min! && !isMarked();
      return lacksMark ? { ...capacity, unsettled: true } : capacity;
    },
    async scaleTo(count, context) {
      // Each time, as the watch may not yet have seen it go. A patch that changes nothing stores nothing.
      await mark('true', context);
      return backend.scaleTo(count, context);
    },
    async release(context) {
      await backend.release(context);
      if (isPaused || !isMarked()) return;
      const now = await api.get<Hpa>(item, context);
      if (floorOf(now).record === 'none') await mark(null, context, now.metadata.resourceVersion);
    },
  };
}
