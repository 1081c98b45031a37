import type { HpaSettings } from '@prescale/backends/kubernetes';
import type { SizingOptions } from '@prescale/core';
import { hpaCounts, resolveSizing } from '@prescale/core/internal';
import type { HpaSpec } from '@prescale/core/simulate';
import { type GivenHpa, hpaBounds } from '../../live/todays-hpa.js';
import type { Warn } from '../../text/feedback.js';
import { quoted, significant } from '../../text/format.js';
import type { Arena } from '../world/arena.js';
import { ordersBehind, type Reports } from '../world/recorded-counts.js';
import type { ServingHpa, Target } from './serving-hpa.js';
import { type Signal, signalNamed } from './signals.js';

/** All that may tell what the user's HPA does. */
export interface HpaClues {
  readonly given: GivenHpa;
  readonly sizing: SizingOptions;
  readonly found?: HpaSettings;
  readonly reports?: Reports;
  /** What it is taken to scale on unless it was read, and a replica's value of that at a share of its capacity. */
  readonly signal: Signal;
  readonly valueAt: (share: number) => number;
}

/** Around the requests that a replica typically held: from half of them to three times as many. */
const TARGET_SHARES = Array.from({ length: 46 }, (_, i) => 0.5 * 1.04 ** i);

/** The user's HPA. A flag wins over what was read, and that over what the recorded replicas suggest. */
export function todaysServingHpa(clues: HpaClues, arena: Arena, warn: Warn): ServingHpa {
  const { given, sizing, found, reports, signal: usual, valueAt } = clues;
  const bounds = hpaBounds(given, sizing, found);
  const onUsual = (value: number): Target[] => [{ signal: usual, value: significant(value) }];
  const stated = given.concurrency ?? (given.target && valueAt(given.target));
  if (stated) return { ...bounds, targets: onUsual(stated), basis: 'given' };

  const metrics = (found?.metrics ?? []).map(({ name, field, value }) => {
    return { name, value, signal: field === 'averageValue' && value > 0 ? signalNamed(name) : undefined };
  });
  const targets = metrics.flatMap(({ signal, ...rest }) => (signal ? [{ signal, ...rest }] : []));
  const unknown = metrics.filter(({ signal }) => !signal).map(({ name }) => quoted(name));
  if (unknown.length > 0) {
    const instead = targets.length > 0 ? '' : `. It is taken to scale on ${usual.words}`;
    warn(`the HPA scales on ${unknown.join(' and ')}, which the simulation leaves out${instead}`);
  }
  if (targets.length > 0) return { ...bounds, targets, basis: 'read' };

  const inferred = reports && inferFrom(reports, usual, bounds, !found && given.minReplicas === undefined, arena);
  if (inferred)
    return { ...bounds, minReplicas: inferred.minReplicas, targets: onUsual(inferred.averageValue), basis: 'inferred' };
  return {
    ...bounds,
    targets: onUsual(valueAt(resolveSizing(sizing).targetUtilization)),
    basis: 'assumed',
  };
}

/** The HPA that, shown the requests that were recorded, comes nearest to the replicas that were. */
function inferFrom(
  reports: Reports,
  { totalOf }: Signal,
  bounds: Omit<HpaSpec, 'averageValue'>,
  isMinimumUnknown: boolean,
  { setup: { trace, leadMs } }: Arena,
): HpaSpec | undefined {
  const isTelling = (report: Reports[number]): boolean => !!report?.replicas && totalOf(report) > 0;
  const recent = reports.slice(Math.max(0, reports.findIndex(isTelling)));
  const held = recent.filter(isTelling).map((report) => totalOf(report!) / report!.replicas!);
  const orders = ordersBehind(recent, Math.ceil(leadMs / trace.stepMs));
  if (held.length === 0 || !orders) return undefined;

  const values = Float64Array.from(recent, (report) => (report ? totalOf(report) : NaN));
  const least = orders.reduce((a, b) => Math.min(a, b));
  const minReplicas = Math.min(bounds.maxReplicas!, Math.max(bounds.minReplicas!, isMinimumUnknown ? least : 1));
  const typical = held.sort((a, b) => a - b)[Math.floor(0.75 * held.length)]!;
  const tried = TARGET_SHARES.map((share) => {
    const spec = { ...bounds, minReplicas, averageValue: share * typical };
    const counts = hpaCounts({ ...trace, values }, spec);
    return { spec, error: counts.reduce((sum, count, t) => sum + Math.abs(Math.log(count / (orders[t]! || 1))), 0) };
  });
  return tried.reduce((best, one) => (one.error < best.error ? one : best)).spec;
}
