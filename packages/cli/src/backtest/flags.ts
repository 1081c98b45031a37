import type { FlagTable } from '../flag-table.js';
import { HISTORY_FLAGS, PROMETHEUS_FLAGS, WORKLOAD_FLAGS } from '../live/flags.js';
import { READING_FLAGS, TOKEN_FLAGS } from '../trace/flags.js';

const OBJECTIVE: FlagTable = {
  firstToken: { name: '--first-token', value: 'duration', help: 'the longest time to the first token, such as 2s' },
  perToken: { name: '--per-token', value: 'duration', help: 'the longest mean time for each token, such as 50ms' },
  latency: { name: '--latency', value: 'duration', help: 'the longest time to the whole answer' },
  engine: {
    name: '--engine',
    value: 'file',
    help: "one replica's speed and limits, in a YAML file or as '{ stepMs: 7, ... }' (default: fitted to the history)",
  },
};

const SIZING: FlagTable = {
  capacityPerReplica: {
    name: '--capacity',
    value: 'number',
    help: "the demand that one replica serves at 100%, in the demand's unit (required, unless it can be estimated or there is an objective)",
  },
  lead: { name: '--lead', value: 'duration', help: 'from ordering a replica until it serves (default: 10m)' },
  minReplicas: { name: '--min', value: 'count', help: 'the fewest replicas (default: 1)' },
  maxReplicas: { name: '--max', value: 'count', help: "the most replicas (default: the HPA's, or no limit)" },
  targetUtilization: {
    name: '--target-utilization',
    value: 'number',
    help: 'the share of capacity that the median forecast may fill (default: 0.7)',
  },
  quantile: {
    name: '--quantile',
    value: 'number',
    help: 'order replicas for this quantile of the forecast (default: 0.95)',
  },
  releaseQuantile: {
    name: '--release-quantile',
    value: 'number',
    help: 'keep replicas while this quantile needs them (default: derived from --quantile)',
  },
  scaleUpPerMinute: {
    name: '--scale-up-per-minute',
    value: 'number',
    help: 'the most replicas added in a minute (default: 20)',
  },
  burstScaleUpPerMinute: {
    name: '--burst-scale-up-per-minute',
    value: 'number',
    help: 'the same, during a burst (default: three times that)',
  },
  releaseAfter: {
    name: '--release-after',
    value: 'duration',
    help: 'how long a replica must be unneeded before it goes (default: a third of the lead, and at least 5m)',
  },
  idleAfter: {
    name: '--idle-after',
    value: 'duration',
    help: 'with --min 0, how long without work before going to zero (default: twice the lead)',
  },
};

const FORECASTING: FlagTable = {
  timezone: {
    name: '--timezone',
    value: 'zone',
    help: 'the clock of daily patterns, and of times with no offset (default: UTC)',
  },
  events: { name: '--events', value: 'file', help: 'a YAML list of launches, holidays and the like (default: none)' },
  warmup: {
    name: '--warmup',
    value: 'duration',
    help: 'the opening stretch that is decided but not scored (default: 2d of a week, or what leaves whole weeks)',
  },
};

/** The flags that choose plugins, and so are checked only once the modules are loaded. */
export const PLUGIN_FLAGS: FlagTable = {
  predictor: {
    name: '--predictor',
    value: 'name',
    help: "auto, last-value, quantile-regression, bi-lstm, holt-winters, seasonal-naive or a plugin's (default: auto)",
  },
  model: {
    name: '--model',
    value: 'file',
    help: 'a model from prescale train, for auto or bi-lstm (default: the pretrained one)',
  },
  stage: {
    name: '--stage',
    value: 'name',
    help: "a plugin's stage; may be repeated. Like a predictor, it takes options as 'NAME: { key: value }' (default: the workload's)",
    repeats: true,
  },
  plugin: {
    name: '--plugin',
    value: 'module',
    help: "a package, or a path that starts with ./, that adds predictors or stages; may be repeated (default: the configuration's)",
    repeats: true,
  },
};

const TODAY: FlagTable = {
  hpa: { name: '--hpa', value: 'namespace/name', help: 'your HPA: its settings are read, and it becomes the backend' },
  hpaTargetUtilization: {
    name: '--hpa-target-utilization',
    value: 'number',
    help: "the share of a replica's capacity that it aims at (default: its own, or --target-utilization)",
  },
  hpaConcurrency: {
    name: '--hpa-concurrency',
    value: 'number',
    help: 'with an objective: the same, in running plus waiting requests for each replica',
  },
  hpaMin: { name: '--hpa-min', value: 'count', help: 'its minimum (default: its own, or --min)' },
  hpaScaleDownWindow: {
    name: '--hpa-scale-down-window',
    value: 'duration',
    help: 'how long it waits to scale down (default: its own, or 5m)',
  },
  alone: { name: '--alone', help: 'advise on prescale scaling by itself, not as the floor of an HPA' },
  latencyGoal: {
    name: '--latency-goal',
    value: 'seconds',
    help: 'to estimate --capacity: the most latency that will do (default: twice that of a quiet replica)',
  },
};

const ADVICE: FlagTable = {
  goal: {
    name: '--goal',
    value: 'percent',
    help: "the most that may go unserved or miss the objective (default: today's service, or 1% with an objective)",
  },
  gpuHoursPerMonth: {
    name: '--gpu-hours-per-month',
    value: 'number',
    help: 'the most that you would use, to get the best service for',
  },
  costPerMonth: { name: '--cost-per-month', value: 'number', help: 'the same in money, given --price' },
  price: { name: '--price', value: 'number', help: 'what one GPU costs for an hour' },
  currency: { name: '--currency', value: 'code', help: 'the currency of that, such as EUR (default: USD)' },
  gpusPerReplica: { name: '--gpus-per-replica', value: 'number', help: 'for GPU-hours and money (default: 1)' },
};

const OUTPUT: FlagTable = {
  report: { name: '--report', value: 'file', help: 'write a report to this HTML file' },
  decisions: {
    name: '--decisions',
    value: 'file',
    help: "write each step's decision, by prescale alone with the settings given, to this CSV file",
  },
  timeline: {
    name: '--timeline',
    value: 'file',
    help: "write the counts of the verdict's runs, with prescale's reason for each, to this CSV file",
  },
  json: { name: '--json', help: 'print the summary as JSON' },
};

/** The settings that hold for any input, by the library's name for each. A `number` or a `count` is parsed. */
export const BACKTEST_FLAGS: FlagTable = { ...OBJECTIVE, ...SIZING, ...FORECASTING, ...TODAY, ...ADVICE, ...OUTPUT };

/** All of them, under the headings of `--help`. */
export const BACKTEST_HELP: Readonly<Record<string, FlagTable>> = {
  'Output:': OUTPUT,
  'A latency objective, in place of --capacity:': OBJECTIVE,
  'Goal and money:': ADVICE,
  'What you run today:': TODAY,
  'Sizing:': SIZING,
  'Forecasting:': FORECASTING,
  'Predictors and stages:': PLUGIN_FLAGS,
  'From Prometheus:': PROMETHEUS_FLAGS,
  'From a configuration:': WORKLOAD_FLAGS,
  'The history to read:': HISTORY_FLAGS,
  'From a file:': { ...READING_FLAGS, ...TOKEN_FLAGS },
};
