import { checkOptions, type MetricSource, optionError, SIGNAL_KINDS } from '@prescale/core';
import type { Settings } from './annotations.js';
import type { Candidate } from './candidates.js';
import type { DiscoveryOptions, OfferedSource, SeriesSelection } from './options.js';
import { podNamesOf } from './pod-names.js';

type Place = Pick<Candidate, 'namespace' | 'target'>;

/** A workload's sources, from those that the operator offers. */
export function sourcesOf(
  settings: Settings,
  place: Place,
  { sources, defaults }: DiscoveryOptions,
): { demand: MetricSource; servers?: MetricSource } {
  const names = Object.keys(sources);
  const { source = defaults?.source ?? (names.length === 1 ? names[0] : undefined), servers, queryKind } = settings;
  const properties = { source: { enum: names }, servers: { enum: names }, queryKind: { enum: SIGNAL_KINDS } };
  checkOptions({ type: 'object', required: ['source'], properties }, { source, servers, queryKind });
  const create = (offered: OfferedSource, own: Settings) => offered.create(selectionOf(own, place, offered));
  return {
    demand: create(sources[source!]!, settings),
    // The labels and the query are the demand's, which is then counted somewhere else.
    servers: servers === undefined ? undefined : create(sources[servers]!, {}),
  };
}

function selectionOf({ query, queryKind, labels }: Settings, place: Place, offered: OfferedSource): SeriesSelection {
  if (query === undefined) {
    if (queryKind) throw optionError(['queryKind'], 'is only for a query');
    return { labels: labelsOf(labels, place, offered) };
  }
  if (!offered.allowQueries)
    throw optionError(['query'], 'is not allowed with this source, as a query can read any namespace. Use labels');
  if (labels) throw optionError(['labels'], 'cannot stand beside a query. Write them in it');
  return { query, kind: queryKind };
}

function labelsOf(own: Settings['labels'], { namespace, target }: Place, offered: OfferedSource) {
  const { namespaceLabel = 'namespace', podLabel = 'pod', selectsPods = true } = offered;
  for (const [name, value] of Object.entries(own ?? {})) {
    if (name === namespaceLabel || /namespace/i.test(name))
      throw optionError(['labels', name], "cannot be set: the series are always those of the object's own namespace");
    if (value.startsWith('=~')) throw optionError(['labels', name], 'must be plain text, in which * stands for any');
  }
  const pods = selectsPods ? podNamesOf(target) : undefined;
  if (!pods && !own) {
    const why = selectsPods
      ? `the names of this ${target.kind}'s pods are not known`
      : 'this source is not of its pods';
    throw optionError(['labels'], `is required, as ${why}`);
  }
  return { ...(pods && { [podLabel]: `=~${pods}` }), ...own, [namespaceLabel]: namespace };
}
