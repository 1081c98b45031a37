import type { MetricSource, Predictor } from '@prescale/core';
import type { Kept } from '../../output-file.js';
import type { ReadingOptions } from '../../trace/options.js';
import type { Reading, ReadingContext } from '../../trace/reading.js';
import type { Written } from '../configuration.js';
import type { Defaults } from '../settings.js';

/** Where the history comes from: a file, Prometheus, or a configured workload. Nothing is loaded before `read`. */
export interface Input {
  /** The live source, where there is one. */
  readonly source?: MetricSource;
  /** What it asks Prometheus, with any preset spelt out. */
  readonly query?: string;
  /** A workload's own settings and predictor, which flags override. */
  readonly defaults?: Defaults;
  readonly predictor?: Predictor;
  readonly written: Written;
  readonly files: Kept;
  read(options: ReadingOptions, context: ReadingContext): Promise<Reading>;
}
