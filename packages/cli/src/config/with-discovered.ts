import type { Discovery, HostTerms } from '@prescale/backends/kubernetes';
import type { ControllerSpec } from '@prescale/core/controller';
import type { Choice } from '../plugins/choices.js';
import type { Configuration } from './read-config.js';

const HPA = 'HorizontalPodAutoscaler';

/** What the file lists, and what has been discovered beside that. */
export function withDiscovered(
  configuration: Configuration,
  discovery: Discovery | undefined,
  mode = configuration.mode,
): ControllerSpec {
  const { scaled, config, refused } = configuration;
  const taken = [...config.workloads, ...refused]
    .flatMap(({ backend }) => (backend ? singleBackendsOf(backend) : []))
    .flatMap(objectsOf);
  return discovery?.addTo(scaled, { taken, mode }) ?? scaled;
}

/** A backend, or those that a spill holds. */
export function singleBackendsOf(backend: Choice): Choice[] {
  const { backends, tiers } = (backend.spill ?? {}) as { backends?: Choice[]; tiers?: { backend: Choice }[] };
  return tiers?.map((tier) => tier.backend) ?? backends ?? [backend];
}

/** The HPAs whose floors these workloads raise. */
export const hpasOf = (workloads: readonly { backend?: Choice }[]): { namespace: string; name: string }[] =>
  workloads
    .flatMap(({ backend }) => (backend ? singleBackendsOf(backend) : []))
    .flatMap(({ hpa }) => (hpa as { namespace: string; name: string } | undefined) ?? []);

function objectsOf(backend: Choice): NonNullable<HostTerms['taken']> {
  const { hpa, scale, keda } = backend as Record<string, { namespace: string; kind: string; name: string } | undefined>;
  if (hpa) return [{ ...hpa, kind: HPA }];
  if (keda) return [{ ...keda, kind: HPA, name: `keda-hpa-${keda.name}` }];
  return scale ? [scale] : [];
}
