import type { Context, Notice } from '@prescale/core';
import type { ControllerSpec } from '@prescale/core/controller';
import { createApi } from '../client/api.js';
import { backendOf } from './backend.js';
import { type Candidate, candidatesAmong } from './candidates.js';
import { checkDiscoveryOptions, type DiscoveryOptions, discoverySchema } from './options.js';
import { faultReporter } from './reporter.js';
import { type HostTerms, nextRoster, type Roster } from './roster.js';
import { checkWatching, watchObjects } from './watch.js';

/** What `Discovery.watch` takes. */
export interface WatchOptions {
  /** Ends the watch. */
  signal: AbortSignal;
  /** Called when `addTo` would give other workloads than before. It is not called for the first reading. */
  onChange: () => void;
  /** Takes refused annotations and failures to watch. Default: they are dropped. */
  emit?: (notice: Notice) => void;
}

/** Annotations that were refused. */
export interface RefusedAnnotations {
  /** What they are on, such as `HorizontalPodAutoscaler ml/llama`. */
  readonly object: string;
  /** Why, and what becomes of the workload. */
  readonly message: string;
}

/** Finds the workloads that teams have annotated. Making one starts nothing. */
export interface Discovery {
  /** Starts to watch, until the signal is aborted. Resolves once each namespace has been read, or has failed to be. */
  watch(options: WatchOptions): Promise<void>;
  /**
   * The host's own workloads, and after them the discovered ones, for `createController` or `update`. One that has not
   * changed keeps its plugins, and so goes on undisturbed. A new mistake is reported on its object.
   */
  addTo(spec: ControllerSpec, terms?: HostTerms): ControllerSpec;
  /** The mistakes as of the last `addTo`. */
  refused(): RefusedAnnotations[];
  /** Names the rights that watching lacks. It changes nothing. */
  check(context: Context): Promise<readonly Notice[]>;
}

/**
 * Turns annotated HPAs and scale targets into workloads. Annotations are untrusted: they choose among what the options
 * offer, and read the series of their own namespace only.
 *
 * The annotations of one object may have 8,192 characters in all. An unknown name under `prescale/` is refused, and so
 * is `${NAME}`. In a budget, `gpus-per-replica` cannot be below the default. A team's own `pod` among its `labels`
 * takes the place of its target's pods. A source's own `labels` may not hold the namespace's or the pod's label, and
 * with a `podLabel` of your own the idlest pods are not known.
 *
 * A target with no HPA is named `NAMESPACE/KIND/NAME`, as in `ml/deployment/llama`. An HPA is marked
 * `prescale/discovered`, so that its floor is handed back even if the annotations went while nothing ran. In each
 * namespace this needs the rights of `hpa` and `scale`, with `list` and `watch` on HPAs and on the `kinds`.
 *
 * If you have workloads of your own in those namespaces, list their objects as `addTo(own, { taken })`, so that each
 * has one writer.
 *
 * @example
 * const discovery = discover({
 *   namespaces: ['ml'],
 *   sources: { vllm: { create: (series) => prometheus({ url, preset: 'vllm', ...series }) } },
 * });
 * const own = { workloads: [] };
 * await discovery.watch({ signal, onChange: () => void controller.update(discovery.addTo(own)) });
 * const controller = createController(discovery.addTo(own));
 * await controller.run({ signal });
 */
export function discover(options: DiscoveryOptions): Discovery {
  checkDiscoveryOptions(options);
  const { kubeConfig, conceal = (message) => message } = options;
  let candidates: Candidate[] = [];
  let marked = new Set<string>();
  let roster: Roster = { entries: new Map(), workloads: [], faults: [] };
  let report: ReturnType<typeof faultReporter> | undefined;

  return {
    async watch({ signal, onChange, emit = () => {} }) {
      let seen: string | undefined;
      report = faultReporter(createApi(kubeConfig), { signal, emit });
      await watchObjects(options, { signal, emit }, (objects) => {
        candidates = candidatesAmong(objects);
        marked = new Set(candidates.filter(({ hpa }) => hpa?.hpa!.isMarked).map(({ name }) => name));
        const before = seen;
        seen = JSON.stringify(candidates);
        if (before !== undefined && before !== seen) onChange();
      });
    },

    addTo(spec, terms = {}) {
      const backend = (candidate: Candidate) => backendOf(candidate, options, () => marked.has(candidate.name));
      const next = nextRoster(roster.entries, candidates, { ...terms, spec, options, backendOf: backend });
      roster = { ...next, faults: next.faults.map((fault) => ({ ...fault, message: conceal(fault.message) })) };
      report?.(roster.faults, terms.mode !== 'shadow' && options.defaults?.mode !== 'shadow');
      return { ...spec, workloads: [...spec.workloads, ...roster.workloads] };
    },

    refused: () =>
      roster.faults.map(({ object: { kind, namespace, name }, message }) => ({
        object: `${kind} ${namespace}/${name}`,
        message,
      })),

    check: (context) => checkWatching(options, context),
  };
}

/** The JSON Schema of those options that are plain data. */
discover.schema = discoverySchema;
