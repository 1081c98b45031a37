import { optionError } from '@prescale/core';
import type { Settings } from './annotations.js';
import type { DiscoveryOptions } from './options.js';

/** Pools and budgets are shared with other teams, so a team gets no more of them than the operator has offered. */
export function requireOffered(settings: Settings, namespace: string, options: DiscoveryOptions): void {
  const { offers = {}, defaults = {} } = options;
  const offer = Object.hasOwn(offers, namespace) ? offers[namespace]! : {};

  for (const key of ['pool', 'budget'] as const) {
    const offered = [defaults[key] ?? [], offer[`${key}s`] ?? []].flat();
    if (settings[key] === undefined || offered.includes(settings[key])) continue;
    throw optionError([key], `must be one that is offered to this namespace: ${offered.join(', ') || 'none is'}`);
  }
  const maxPriority = offer.maxPriority ?? defaults.priority ?? 0;
  if (Number(settings.priority) > maxPriority)
    throw optionError(['priority'], `may be at most ${maxPriority} in this namespace`);
  const leastGpus = defaults.gpusPerReplica ?? 1;
  if ((settings.budget ?? defaults.budget) !== undefined && Number(settings.gpusPerReplica) < leastGpus)
    throw optionError(['gpusPerReplica'], `must be at least ${leastGpus} in a budget`);
}
