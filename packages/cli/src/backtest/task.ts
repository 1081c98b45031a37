import type { HpaSettings } from '@prescale/backends/kubernetes';
import type { SignalKind, SizingOptions } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import type { FleetSetup } from '@prescale/core/simulate';
import type { Findings } from '../findings/findings.js';
import type { Flags } from '../flag-table.js';
import type { LatencyFindings } from '../latency/findings.js';
import { findHpa, type TodaysHpa } from '../live/todays-hpa.js';
import type { Feedback, Warn } from '../text/feedback.js';
import type { Draft } from './configuration.js';
import { readEvents } from './events-file.js';
import type { Input } from './input/input.js';
import type { Plugins } from './plugins/choose-plugins.js';
import type { Settings } from './settings.js';

/** A backtest that is ready to run. */
export interface Task {
  readonly input: Input;
  readonly settings: Settings;
  readonly plugins: Plugins;
  readonly flags: Flags;
  readonly during: (work: string) => Feedback;
}

/** A demand, what a replica serves of it, and what scales it today. */
export interface Load {
  readonly setup: FleetSetup;
  readonly kind: SignalKind;
  readonly hpa: TodaysHpa;
  /** Today's count at each step. */
  readonly today: Int32Array;
}

/** What it found, in each of its forms. */
export interface TaskResult {
  /** As `--json` prints them. */
  readonly findings: Findings | LatencyFindings;
  /** What its configuration was made from, or would have been. */
  readonly draft: Draft;
  /** The workload as a demand on a capacity, for a backtest of several. */
  readonly load: Load;
  summary(): string;
  report(): Promise<string>;
  decisions(): Iterable<string>;
  timeline(): Iterable<string>;
}

/** The policy to play, and the HPA that `--hpa` names. Both can fail quickly, so they come before the history. */
export async function settlePolicy(
  settings: Settings,
  warn: Warn,
): Promise<{ policy: SizingOptions; found?: HpaSettings }> {
  const { sizing } = settings;
  const events = settings.events === undefined ? sizing.events : await readEvents(settings.events, sizing.timezone);
  const found = await findHpa(settings, warn);
  const hpaMaximum = found && Math.max(found.maxReplicas, resolveSizing(sizing).minReplicas);
  return { policy: { ...sizing, maxReplicas: sizing.maxReplicas ?? hpaMaximum, events }, found };
}

/** What a report is titled. A column called `value` says nothing of whose demand it is. */
export function titleOf({ fileName }: Input, label: string): string {
  if (fileName === undefined) return label;
  return /^(value|demand)$/i.test(label) ? fileName : `${label} in ${fileName}`;
}
