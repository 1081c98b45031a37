import type { FlagTable } from '../flag-table.js';

/** The flags that say how to read a file. */
export const READING_FLAGS: FlagTable = {
  column: { name: '--column', value: 'name', help: "the column or series of the demand; a+b adds two, and '*' all" },
  where: { name: '--where', value: 'name=value', help: 'read only such rows; may be repeated', repeats: true },
  sideColumn: { name: '--side-column', value: 'name', help: 'helps to forecast; may be repeated', repeats: true },
  timeColumn: { name: '--time-column', value: 'name', help: 'the column or JSON field of the time (default: found)' },
  timeUnit: { name: '--time-unit', value: 'unit', help: "s or ms from the file's start, or a spreadsheet's days" },
  dateOrder: { name: '--date-order', value: 'order', help: 'dmy, mdy or ymd, where the dates do not show it' },
  decimal: { name: '--decimal', value: 'mark', help: 'point or comma, where the numbers do not show it' },
  gaps: {
    name: '--gaps',
    value: 'meaning',
    help: 'missing or zero: what a step with no value is (default: missing, or zero in a log)',
  },
  step: { name: '--step', value: 'duration', help: "the time between steps (default: the rows' own, or 1m for a log)" },
  rows: { name: '--rows', value: 'kind', help: 'requests for a log, or samples for a series (default: found)' },
  weight: { name: '--weight', value: 'name', help: 'in a log, count this column, such as tokens; add several with +' },
  replicasColumn: { name: '--replicas-column', value: 'name', help: 'the column of the replicas that really ran' },
  utilizationColumn: { name: '--utilization-column', value: 'name', help: 'the column of their mean utilisation' },
  latencyColumn: { name: '--latency-column', value: 'name', help: 'the column of their latency' },
};

/** The flags that name a file's token counts, which only a backtest of latency reads. */
export const TOKEN_FLAGS = {
  inputTokens: { name: '--input-tokens', value: 'name', help: "the column of a prompt's tokens (default: found)" },
  outputTokens: { name: '--output-tokens', value: 'name', help: "the column of an answer's tokens (default: found)" },
  cachedTokens: { name: '--cached-tokens', value: 'name', help: 'the column of cached tokens (default: found)' },
} as const;
