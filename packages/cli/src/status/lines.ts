import { amount } from '../report/words.js';
import { wrap } from '../text/wrap.js';
import type { Status } from './read-status.js';
import { accountsOf, missedShare, type Shown, type Standing } from './standing.js';
import { byAdvice, headlineOf, verdictOf } from './verdict.js';
import { accountInWords, assumedInWords, countInWords, goalInWords, namesInWords } from './words.js';
import { reasonInWords, shareInWords, spanInWords, tiersInWords } from './words.js';

const WIDTH = 110;
const LONGEST_REASON = 48;
/** With more workloads than this, a paragraph on each would push the table off the screen. */
const MOST_TOLD = 5;
const HEADS = [
  ['', '', '', '', '', '', 'GPU-HOURS', 'MISSED'],
  ['WORKLOAD', 'MODE', 'REPLICAS', 'REASON', 'GOAL', 'OVER', 'WITH / WITHOUT', 'WITH / WITHOUT'],
];

/** Text that a terminal shows and does not obey. The marks that reorder a line count too. JSON keeps its meaning. */
export const inert = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** What `prescale status` prints. */
export function linesOf({ config, workloads, pools }: Status): string[] {
  const all = [...workloads, ...pools.map((pool) => ({ ...pool, name: `${pool.name} (pool)` }))];
  const own = workloads.filter(({ owned }) => owned);
  const others = all.filter(({ owned }) => !owned).map(({ name }) => name);
  const told = own.length <= MOST_TOLD ? own.map(paragraphOf) : summaryOf(own);
  const elsewhere = `Left to another copy, which has the account: ${namesInWords(others)}. Ask that copy at its own address.`;
  const paragraphs = [...faultsIn(config), ...told, ...(others.length > 0 ? [elsewhere] : [])];
  return [
    ...columns([...HEADS, ...all.map(rowOf)]),
    ...paragraphs.flatMap((text) => ['', ...wrap(inert(text), WIDTH)]),
  ];
}

/** A workload that goes on with its last good settings looks well in the table. */
function faultsIn({ error, annotations = [], needsRestart = [] }: Status['config'] = {}): string[] {
  const refused = annotations.map(({ object, message }) => `The annotations of ${object} are refused. ${message}`);
  const untold = annotations.slice(MOST_TOLD).map(({ object }) => object);
  return [
    ...(error === undefined ? [] : [`The configuration has a fault: ${error}`]),
    ...(needsRestart.length > 0 ? [`A change waits for a restart: ${needsRestart.join(', ')}.`] : []),
    ...refused.slice(0, MOST_TOLD),
    ...(untold.length > 0 ? [`So are those of ${namesInWords(untold)}. --json has each cause.`] : []),
  ];
}

function rowOf(standing: Standing): string[] {
  const { name, mode, owned } = standing;
  if (!owned) return [name, '-', '-', 'another copy runs it'];
  const reason = reasonInWords(standing);
  const short = reason.length > LONGEST_REASON ? `${reason.slice(0, LONGEST_REASON - 1)}…` : reason;
  const [account] = accountsOf(standing);
  return [name, mode, countInWords(standing), short, goalInWords(standing) ?? '-', ...cellsOf(account, standing)];
}

function cellsOf(account: Shown | undefined, { mode }: Standing): string[] {
  if (!account) return ['-', '-', '-'];
  const sides = [account.withPrescale, account.without];
  return [
    spanInWords(account.countedMs) + (account.mode === mode ? '' : ` (${account.mode})`),
    sides.map(({ gpuHours }) => amount(gpuHours)).join(' / '),
    account.demand === undefined ? '-' : sides.map((side) => shareInWords(missedShare(side, account)!)).join(' / '),
  ];
}

function paragraphOf(standing: Standing): string {
  const { title, advice } = verdictOf(standing);
  const [account] = accountsOf(standing);
  const figures = account ? [accountInWords(account, standing), assumedInWords(account, standing)] : [];
  return [`${standing.name}: ${title}.`, ...figures, tiersInWords(standing), `What to do: ${advice}`]
    .filter(Boolean)
    .join(' ');
}

function summaryOf(own: readonly Standing[]): string[] {
  const paper =
    "In shadow mode WITH is simulated, and in active mode WITHOUT is. The server's page says what each assumes.";
  return [
    `${headlineOf(own)}. ${paper}`,
    ...byAdvice(own).map(({ advice, names }) => `${namesInWords(names)}: ${advice}`),
  ];
}

/** All to the left, as most of the cells are words. */
function columns(cells: readonly string[][]): string[] {
  const rows = cells.map((row) => row.map(inert));
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]! + 2))
      .join('')
      .trimEnd(),
  );
}
