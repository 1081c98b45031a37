import { type HpaMetric, type HpaSettings, readHpa } from '@prescale/backends/kubernetes';
import {
  type Duration,
  type Notice,
  parseDuration,
  SECOND_MS,
  type SizingOptions,
  systemClock,
  toPrescaleError,
} from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import type { HpaSpec } from '@prescale/core/simulate';
import { flagError } from '../input-errors.js';
import type { Warn } from '../text/feedback.js';
import { figure, percent, quoted } from '../text/format.js';
import { demandAimedAt } from './hpa-target.js';

/** What the flags say of the user's HPA. */
export interface GivenHpa {
  readonly id?: { readonly namespace: string; readonly name: string };
  readonly target?: number;
  /** What it is taken to be if it is neither given nor read. Default: prescale's own. */
  readonly assumedTarget?: number;
  /** The same, in running plus waiting requests for each replica. */
  readonly concurrency?: number;
  readonly minReplicas?: number;
  readonly maxReplicas?: number;
  readonly scaleDownWindow?: Duration;
}

/** The user's HPA, as far as the cluster and the flags tell. */
export interface TodaysHpa {
  readonly spec: HpaSpec;
  readonly id?: GivenHpa['id'];
  readonly scaleTarget?: HpaSettings['scaleTarget'];
  /** The metric of its own whose target `spec.averageValue` stands for. */
  readonly metric?: HpaMetric;
  /** Whether that target was neither read nor given. */
  readonly isAssumed?: boolean;
  /** The metrics that it was read to have, quoted, if none of them can be put in the demand's unit. */
  readonly foreign?: readonly string[];
  /** Whether the recorded replicas show that something else sets the count. */
  readonly isOverruled?: boolean;
}

/** It covers loading the client and running a credential plugin too. */
const TIMEOUT_MS = 30 * SECOND_MS;

/** Reads the HPA that `--hpa` names. The backtest can do without, so a failure is only a warning. */
export async function findHpa(
  { hpa: { id } }: { readonly hpa: GivenHpa },
  warn: Warn,
): Promise<HpaSettings | undefined> {
  if (!id) return undefined;
  const emit = ({ message }: Notice): void => warn(message);
  return readHpa(id, { now: systemClock.now(), signal: AbortSignal.timeout(TIMEOUT_MS), emit }).catch(
    (error: unknown) => {
      const { message } = toPrescaleError(error);
      warn(`the HPA ${id.namespace}/${id.name} was not read, so it is simulated from flags and defaults. ${message}`);
      return undefined;
    },
  );
}

/** Flags win over what was `found`. `measured` is the demand's query, or else its name. */
export function todaysHpa(
  { hpa: given, sizing }: { readonly hpa: GivenHpa; readonly sizing: SizingOptions },
  found: HpaSettings | undefined,
  demand: { readonly measured: string; readonly capacityPerReplica: number },
  warn: Warn,
): TodaysHpa {
  const defaults = resolveSizing(sizing);
  const metrics = found?.metrics ?? [];
  const own = metrics.find((metric) => demandAimedAt(metric, demand) !== undefined);
  const ownValue = own && demandAimedAt(own, demand);
  const share = given.target ?? given.assumedTarget ?? defaults.targetUtilization;
  const averageValue = (given.target === undefined && ownValue) || share * demand.capacityPerReplica;
  const others = metrics.filter((metric) => metric !== own).map(({ name }) => quoted(name));
  if (found && given.target === undefined && !own) {
    const cause = `the HPA's target${others.length > 0 ? `, on ${others.join(' and ')},` : ''} cannot be put in the demand's unit`;
    warn(
      `${cause}, so it is taken to aim at ${percent(share)} of a replica's capacity. --hpa-target-utilization says otherwise`,
    );
  } else if (own && others.length > 0) {
    warn(`the HPA also scales on ${others.join(' and ')}, which the simulation leaves out`);
  }

  // With one metric, `--hpa-target-utilization` says what that one's target amounts to.
  const metric = own ?? (given.target !== undefined && metrics.length === 1 ? metrics[0] : undefined);
  const spec = { averageValue, ...hpaBounds(given, sizing, found) };
  const foreign = metric || others.length === 0 ? undefined : others;
  return {
    spec,
    foreign,
    id: given.id,
    scaleTarget: found?.scaleTarget,
    metric,
    isAssumed: given.target === undefined && !own,
  };
}

/** All of the user's HPA but its metrics. */
export function hpaBounds(
  given: GivenHpa,
  sizing: SizingOptions,
  found: HpaSettings | undefined,
): Omit<HpaSpec, 'averageValue'> {
  const defaults = resolveSizing(sizing);
  const maxReplicas = given.maxReplicas ?? found?.maxReplicas ?? defaults.maxReplicas;
  const minReplicas =
    given.minReplicas ?? Math.min(maxReplicas, Math.max(1, found?.minReplicas ?? defaults.minReplicas));
  if (minReplicas > maxReplicas) {
    throw flagError(`--hpa-min must be at most the maximum (${maxReplicas}), not ${minReplicas}`);
  }

  let behavior = found?.behavior;
  if (given.scaleDownWindow !== undefined) {
    const stabilizationWindowSeconds = parseDuration(given.scaleDownWindow) / SECOND_MS;
    behavior = { ...behavior, scaleDown: { ...behavior?.scaleDown, stabilizationWindowSeconds } };
  }
  return { minReplicas, maxReplicas, behavior };
}

/** An HPA whose replay is further than this from the recorded replicas is not the one that ran. */
const HPA_TOLERANCE = 0.15;

/** A note, if the mean replicas of the HPA's replay are not those that were recorded. */
export function hpaAgainstRecord(replayed: number, recorded: number): string[] {
  if (Math.abs(replayed / recorded - 1) <= HPA_TOLERANCE) return [];
  const counts = `${figure(replayed, 1)} replicas, and ${figure(recorded, 1)} were recorded`;
  return [`Replayed, your HPA averages ${counts}. So something else set the count, or its settings differ.`];
}
