import { IdealHpa } from './ideal-hpa.js';

/** A `ScaledObject` with a metric trigger, under KEDA's names. Times are in polls. */
interface KedaSpec {
  readonly threshold: number;
  readonly activationThreshold?: number;
  readonly minReplicaCount: number;
  readonly cooldownPeriod: number;
  readonly stabilizationWindow: number;
  readonly fallback?: { readonly failureThreshold: number; readonly replicas: number };
}

/**
 * KEDA, which moves a workload to and from zero, and the HPA that it creates for the rest. `value` is the metric, or NaN
 * if it failed. `scheduled` is the most that any open cron window asks for.
 */
export class Keda {
  private readonly hpa: IdealHpa;
  private idlePolls = 0;
  private failures = 0;

  constructor(private readonly spec: KedaSpec) {
    this.hpa = new IdealHpa(spec.threshold, spec.stabilizationWindow);
  }

  /** The count after one of KEDA's own polls. */
  poll(current: number, value: number, scheduled = 0): number {
    const { activationThreshold = 0, minReplicaCount, cooldownPeriod } = this.spec;
    this.idlePolls = value > activationThreshold || scheduled > 0 ? 0 : this.idlePolls + 1;
    if (this.idlePolls === 0) return Math.max(current, minReplicaCount, 1);
    return minReplicaCount === 0 && this.idlePolls > cooldownPeriod && !Number.isNaN(value) ? 0 : current;
  }

  /** The count after a sync of its HPA, which leaves a workload at zero alone. */
  sync(current: number, value: number, scheduled = 0): number {
    const { threshold, minReplicaCount, fallback } = this.spec;
    this.failures = Number.isNaN(value) ? this.failures + 1 : 0;
    const total = fallback && this.failures > fallback.failureThreshold ? threshold * fallback.replicas : value;
    const wanted = this.hpa.sync(current, total);
    return current === 0 ? 0 : Math.max(wanted, scheduled, minReplicaCount, 1);
  }
}
