import { amount, lengthOfTime } from '../report/words.js';
import { figure, percent, plural } from '../text/format.js';
import { missedShare, type Shown, type Standing } from './standing.js';

const MOST_NAMES = 3;

/** A share of demand, which is often a small one. */
export const shareInWords = (share: number): string => percent(share, share === 0 || share >= 0.1 ? 0 : 2);

/** `12% fewer GPU-hours than`, of prescale's against the others. */
export function costInWords(ours: number, theirs: number): string {
  const change = ours / theirs - 1;
  if (!(Math.abs(change) >= 0.01)) return 'about as many GPU-hours as';
  return `${theirs === 0 ? amount(ours) : percent(Math.abs(change))} ${change < 0 ? 'fewer' : 'more'} GPU-hours than`;
}

/** The account in one sentence, with cost and service together. */
export function accountInWords(account: Shown, { ledger, decision }: Standing): string {
  const { mode, countedMs, withPrescale, without } = account;
  const { baseline, misses } = ledger!;
  const cost = costInWords(withPrescale.gpuHours, without.gpuHours);
  const other = baseline.kind === 'fixed' ? `a fixed ${plural(baseline.replicas, 'replica')}` : 'your autoscaler alone';
  const start = `Over ${spanInWords(countedMs)}, prescale ${mode === 'shadow' ? `would have used ${cost} what ran` : `used ${cost} ${other}`}`;
  const [ours, theirs] = [missedShare(withPrescale, account), missedShare(without, account)];
  const money =
    withPrescale.cost === undefined
      ? ''
      : ` At the tiers' prices that is ${amount(withPrescale.cost)} against ${amount(without.cost!)}.`;
  if (ours === undefined || theirs === undefined) return `${start}.${money}`;
  const what = misses === 'objective' ? 'requests too slow' : 'demand unserved';
  const goal = decision?.goal ? ` That is ${ours <= decision.goal.share ? 'within' : 'above'} the goal.` : '';
  return `${start}, with ${shareInWords(ours)} of ${what} against ${shareInWords(theirs)}.${goal}${money}`;
}

/** To the minute, and to the hour from a day on. */
export function spanInWords(ms: number): string {
  const unit = ms < 60_000 ? 1000 : ms < 86_400_000 ? 60_000 : 3_600_000;
  return lengthOfTime(Math.round(ms / unit) * unit);
}

/** What runs, and what prescale makes of it or would. */
export function countInWords({ mode, capacity, decision, ledger }: Standing): string {
  if (!capacity) return 'unknown';
  const runs = capacity.desired;
  const next = Math.max(decision?.desired ?? runs, ledger?.baseline.kind === 'autoscaler' ? runs : 0);
  if (next === runs || mode === 'paused' || mode === 'off') return figure(runs);
  return `${figure(runs)} ${mode === 'shadow' ? `(would be ${figure(next)})` : `-> ${figure(next)}`}`;
}

/** `Ready now: 10 in reserved, 4 in spot (passed over) and 9 in on-demand.` */
export function tiersInWords({ capacity }: Standing): string | undefined {
  const each = capacity?.tiers?.map(
    ({ name, ready, passedOver }) => `${figure(ready)} in ${name}${passedOver ? ' (passed over)' : ''}`,
  );
  return each && `Ready now: ${new Intl.ListFormat('en-GB').format(each)}.`;
}

export function reasonInWords({ decision, why }: Standing): string {
  if (!decision) return why ?? 'no tick yet';
  return decision.limit ? `${decision.reason}, bound by ${decision.limit}` : decision.reason;
}

export function goalInWords({ decision }: Standing): string | undefined {
  const goal = decision?.goal;
  return goal && `${amount(100 * goal.share)}%${goal.cause ? `, missed (${goal.cause})` : ''}`;
}

const SOURCES = {
  read: 'by its own readings',
  inferred: 'judging by what it has run',
  assumed: 'which is only a guess',
};

/** What an account takes for the side that did not run. */
export function assumedInWords({ mode }: Shown, { ledger }: Standing): string {
  const { baseline, bootMs, misses } = ledger!;
  const isFixed = baseline.kind === 'fixed';
  const sentences = [
    `The side ${mode === 'shadow' ? 'with' : 'without'} prescale is simulated.`,
    isFixed
      ? mode === 'active' && `It stays at ${plural(baseline.replicas, 'replica')}, the count that prescale took over.`
      : `It has your autoscaler as it is set now, with a minimum of ${baseline.minReplicas} and a target of ${percent(baseline.target)} of capacity, ${SOURCES[baseline.source]}.`,
    (!isFixed || mode === 'shadow') && `Its replicas take ${spanInWords(bootMs)} to boot.`,
    misses === 'objective' && 'Its slow requests are a rough estimate, from the capacity learned so far.',
  ];
  return sentences.filter(Boolean).join(' ');
}

/** `a, b and 12 more`. */
export function namesInWords(names: readonly string[]): string {
  if (names.length <= MOST_NAMES) return names.join(', ');
  return `${names.slice(0, MOST_NAMES - 1).join(', ')} and ${figure(names.length - MOST_NAMES + 1)} more`;
}
