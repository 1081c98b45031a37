import type { LatencyKind } from '../../contracts/servers.js';
import { formatAmount, formatShare } from '../../frame/decision.js';
import { formatDuration, SECOND_MS } from '../../time/duration.js';
import type { Played, Step } from './step.js';
import { nameOf } from './times.js';

const STEPS_AROUND = 3;
/** Of a long stretch, its beginning shows the order that was or was not made, and its end what came of it. */
const [FIRST_ROWS, LAST_ROWS] = [8, 16];

/** The steps from just over a lead before `marked`, when its replicas had to be ordered, until just after it. */
export function timelineAround(played: Played, marked: number): string {
  const from = Math.max(0, marked - Math.ceil(played.leadMs / played.stepMs) - STEPS_AROUND);
  const rows = withoutRepeats(played.steps.slice(from, marked + STEPS_AROUND + 1), played.steps[marked]);
  if (rows.length > FIRST_ROWS + LAST_ROWS) rows.splice(FIRST_ROWS, rows.length - FIRST_ROWS - LAST_ROWS, undefined);
  return table(played, rows, played.steps[marked]);
}

export function timelineOf(played: Played, steps: readonly Step[]): string {
  return table(played, withoutRepeats(steps));
}

/** Keeps the ends of each run of like steps, with `undefined` for those between. */
function withoutRepeats(steps: readonly Step[], marked?: Step): (Step | undefined)[] {
  const looks = steps.map((step) =>
    [step.ready, step.requested, step.hourlyCost, why(step), step.demand === undefined, !step.missed].join(),
  );
  const isDull = (step: Step, i: number): boolean =>
    step !== marked && step.events.length === 0 && looks[i] === looks[i - 1] && looks[i] === looks[i + 1];
  const rows = steps.map((step, i) => (isDull(step, i) ? undefined : step));
  return rows.filter((row, i) => row ?? rows[i - 1]);
}

function table(played: Played, rows: readonly (Step | undefined)[], marked?: Step): string {
  const amount = (value: number | undefined): string => (value === undefined ? '-' : `${formatAmount(value)}`);
  const more = new Map([...tierColumns(played), ...serverColumns(played)]);
  const head = [played.timezone, 'demand', `in ${formatDuration(played.leadMs)}`, 'ready', 'requested', ...more.keys()];
  const cellsOf = (step: Step): string[] => [
    nameOf(step.time, played),
    ...[step.demand, step.decision?.demands.demand?.forecast, step.ready, step.requested].map(amount),
    ...[...more.values()].map((cellOf) => cellOf(step) ?? '-'),
  ];
  const cells = rows.map((step) => (step ? cellsOf(step) : []));
  const widths = head.map((name, i) => cells.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), name.length));
  const line = (row: readonly string[], text: string, mark = ' '): string =>
    [mark, ...widths.map((width, i) => (row[i] ?? '').padStart(width)), text].join('  ').trimEnd();

  const body = rows.flatMap((step, i) => {
    if (!step) return line(['...'], '');
    // The row itself says all that `scaled` does.
    const said = step.events.filter(({ code }) => code !== 'scaled');
    const row = line(cells[i]!, why(step), step === marked ? '>' : ' ');
    return [row, ...said.map(({ code, message }) => line([], `${code}: ${message}`))];
  });
  return [line(head, 'why'), ...body].join('\n');
}

/** What each tier has ready, and on its way. */
function tierColumns({ steps }: Played): [string, (step: Step) => string | undefined][] {
  return Object.keys(steps[0]?.tiers ?? {}).map((name) => [
    name,
    ({ tiers }) => `${tiers![name]!.ready}${tiers![name]!.starting > 0 ? `+${tiers![name]!.starting}` : ''}`,
  ]);
}

const HEADS: Readonly<Record<LatencyKind, string>> = { firstToken: 'first', perToken: 'per token', latency: 'whole' };

/** The queue, the mean of each latency and the share that missed, in a play with servers. */
function serverColumns({ judge }: Played): Map<string, (step: Step) => string | undefined> {
  const columns = new Map<string, (step: Step) => string | undefined>();
  if (!judge) return columns;
  const time = (ms: number): string => (ms < SECOND_MS ? `${formatAmount(ms)}ms` : `${formatAmount(ms / SECOND_MS)}s`);
  columns.set('waiting', ({ report }) => report && `${Math.round(report.waiting ?? 0)}`);
  for (const kind of judge.kinds)
    columns.set(HEADS[kind], ({ report }) => report?.[kind] && time(report[kind].meanMs!));
  return columns.set('missed', ({ missed }) => (missed === undefined ? undefined : formatShare(missed)));
}

function why({ decision, outcome, fallback, shortfall }: Step): string {
  const status = outcome?.status === 'waiting' ? `waiting after ${outcome.after}` : outcome?.status;
  return [
    decision ? `wanted ${decision.wanted} (${decision.reason})` : 'no decision',
    decision?.demands.demand?.rise && 'for a rise just past the lead',
    decision?.limit && `bound by ${decision.limit}`,
    fallback && `by the last value (predictor ${fallback})`,
    shortfall && `${shortfall.count} not coming (${shortfall.reason})`,
    status !== 'scaled' && status !== 'unchanged' && status,
  ]
    .filter(Boolean)
    .join(', ');
}
