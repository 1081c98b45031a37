import { steppedHpa } from '@prescale/core/internal';
import type { HpaSpec, ServingScaler } from '@prescale/core/simulate';
import type { ScalerSettings } from '../../compare/scaler.js';
import { stepsToFixed } from '../../live/hpa-steps.js';
import { quoted, significant } from '../../text/format.js';
import type { Level } from '../world/load-test.js';
import type { Signal } from './signals.js';

/** One metric of an HPA, with its `averageValue`. */
export interface Target {
  readonly signal: Signal;
  readonly value: number;
  /** In the HPA itself, if that was read. */
  readonly name?: string;
}

/** An HPA on a model server's own metrics. */
export interface ServingHpa extends Omit<HpaSpec, 'averageValue'> {
  readonly targets: readonly Target[];
  /** Where the targets come from: the HPA, a flag, the recorded replicas, or nothing. */
  readonly basis: 'read' | 'given' | 'inferred' | 'assumed';
}

/** The HPA in a closed loop, over prescale's `floors` if there are any. */
export function hpaScaler({ targets, ...spec }: ServingHpa, stepMs: number, floors?: Int32Array): ServingScaler {
  const next = steppedHpa({ ...spec, averageValue: 1 }, stepMs);
  return (report, { requested }, t) => {
    // Whichever metric asks for the most replicas wins.
    const wanted = report ? Math.max(...targets.map(({ signal, value }) => signal.totalOf(report) / value)) : NaN;
    return next(requested, wanted, floors?.[t]);
  };
}

/** The same HPA as a safety net: it adds nothing until a replica is on the brink of overload. No target is lowered. */
export function asSafetyNet(hpa: ServingHpa, brink: Level): ServingHpa {
  const raised = ({ signal, value }: Target): number => Math.max(value, significant(signal.totalOf(brink)));
  return { ...hpa, targets: hpa.targets.map((target) => ({ ...target, value: raised(target) })) };
}

export function targetsInWords({ targets }: ServingHpa): string {
  return targets.map(({ signal, value }) => `${signal.words} at ${value} for each replica`).join(', and ');
}

/** What to change to get from one to the other. */
export function retargeting(today: ServingHpa, advised: ServingHpa): string[] {
  return today.targets.flatMap(({ signal, name, value }, i) => {
    const raised = advised.targets[i]!.value;
    const field = `target.averageValue of ${name === undefined ? signal.words : quoted(name)}`;
    return raised === value
      ? []
      : [`Raise your HPA's target: in spec.metrics, set ${field} from ${value} to ${raised}.`];
  });
}

/** The way to a tuned HPA or a fixed fleet. */
export function stepsToPlain({
  replicas,
  metric,
  averageValue,
  stabilizationWindowSeconds,
  minReplicas,
}: ScalerSettings): string[] {
  if (replicas !== undefined) return stepsToFixed(Number(replicas));
  return [
    `Scale your HPA on ${metric}: in spec.metrics, set target.averageValue to ${averageValue}.`,
    `Set spec.minReplicas to ${minReplicas}, and spec.behavior.scaleDown.stabilizationWindowSeconds to ${stabilizationWindowSeconds}.`,
  ];
}
