import type { FlagTable } from '../flag-table.js';
import { READING_FLAGS } from '../trace/flags.js';

/** The queries of what the fleet really did. They serve a workload whose source is Prometheus too. */
export const FLEET_FLAGS = {
  replicasQuery: { name: '--replicas-query', value: 'promql', help: 'the replicas that really ran' },
  utilizationQuery: { name: '--utilization-query', value: 'promql', help: 'their mean utilisation' },
  latencyQuery: { name: '--latency-query', value: 'promql', help: 'their latency' },
} as const;

/** The flags that go with a Prometheus URL. */
export const PROMETHEUS_FLAGS = {
  query: { name: '--query', value: 'promql', help: 'the demand' },
  kind: { name: '--kind', value: 'kind', help: 'arrivals, concurrency or utilization (default: arrivals)' },
  preset: { name: '--preset', value: 'name', help: 'a ready-made query: vllm, sglang, tgi, triton, dcgm and others' },
  label: {
    name: '--label',
    value: 'name=value',
    help: "for a preset: picks the workload's series; may be repeated",
    repeats: true,
  },
  aggregate: { name: '--aggregate', value: 'how', help: 'sum, mean, max or min, if the query gives several series' },
  sideQuery: {
    name: '--side-query',
    value: 'name=promql',
    help: 'a signal that helps to forecast; may be repeated',
    repeats: true,
  },
  ...FLEET_FLAGS,
  tokenFile: { name: '--token-file', value: 'file', help: 'holds a bearer token' },
  tokenEnv: { name: '--token-env', value: 'name', help: 'the environment variable that holds it' },
  username: { name: '--username', value: 'name', help: 'for basic authentication' },
  passwordFile: { name: '--password-file', value: 'file', help: "holds that user's password" },
  passwordEnv: { name: '--password-env', value: 'name', help: 'the environment variable that holds it' },
  header: {
    name: '--header',
    value: 'name:value',
    help: "such as 'X-Api-Key: ${KEY}', filled in from the environment; may be repeated",
    repeats: true,
  },
  caFile: { name: '--ca-file', value: 'file', help: 'PEM certificates to trust' },
} as const;

/** The flags that go with a configuration file. */
export const WORKLOAD_FLAGS = {
  workload: { name: '--workload', value: 'name', help: 'which workload, if there are several' },
  demand: { name: '--demand', value: 'name', help: 'which of its demands, if it has several' },
  state: {
    name: '--state',
    value: 'folder',
    help: 'the snapshots, for a source with no history (default: as for run)',
  },
} as const;

const SPAN_FLAGS = {
  since: { name: '--since', value: 'when', help: 'a time, or how long before --until (default: 28d)' },
  until: { name: '--until', value: 'when', help: 'a time, or how long ago (default: now)' },
} as const;

/** The flags that go with either. */
export const HISTORY_FLAGS: FlagTable = { ...SPAN_FLAGS, step: READING_FLAGS.step!, gaps: READING_FLAGS.gaps! };

type ValuesOf<Table> = { readonly [Key in keyof Table]?: Table[Key] extends { repeats: true } ? string[] : string };

/** Their values, as commander gives them. */
export type LiveFlags = ValuesOf<typeof PROMETHEUS_FLAGS & typeof WORKLOAD_FLAGS & typeof SPAN_FLAGS>;
