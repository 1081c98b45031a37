import type { LatencyLimits, MetricSource } from '@prescale/core';
import type { Config, WorkloadConfig } from '../../config/schema.js';
import type { Kept } from '../../output-file.js';
import type { PluginModule } from '../../plugins/load-modules.js';
import type { Secrets } from '../../secrets.js';
import type { Feedback } from '../../text/feedback.js';
import type { ReadingOptions } from '../../trace/options.js';
import type { Reading } from '../../trace/reading.js';
import type { Defaults } from '../settings.js';

/** What is known of the workload, as a configuration file writes it: no reference is filled in. */
export interface Written extends Pick<Config, 'plugins' | 'pools' | 'budgets'> {
  readonly workload: Partial<WorkloadConfig>;
  /** Which of the workload's `demands` was read, if it has that key. */
  readonly demand?: string;
  /** Where its relative paths start. */
  readonly folder: string;
}

/** A workload's choice of plugins, with its references filled in. */
interface Configured extends Pick<WorkloadConfig, 'predictor' | 'stages'> {
  readonly modules: readonly PluginModule[];
}

/** Where the history comes from: a file, Prometheus, or a configured workload. Nothing is loaded before `read`. */
export interface Input {
  /** The live source, where there is one. */
  readonly source?: MetricSource;
  /** What it asks Prometheus, with any preset spelt out. */
  readonly query?: string;
  /** A workload's own settings and plugins, which flags override. */
  readonly defaults?: Defaults;
  readonly configured?: Configured;
  /** The name of a file of demand, to tell its report from others. */
  readonly fileName?: string;
  readonly written: Written;
  readonly secrets: Secrets;
  readonly files: Kept;
  /** Given `limits`, a live source that can is also asked what its replicas did. */
  read(options: ReadingOptions, feedback: Feedback, limits?: LatencyLimits): Promise<Reading>;
}
