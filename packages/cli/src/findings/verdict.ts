import { DAY_MS } from '@prescale/core';
import type { Point } from '../compare/curve.js';
import { percent } from '../text/format.js';
import { type Aim, choose, type Kind, meets } from './choose.js';
import { lengthOf, type ScoredPeriod } from './period.js';
import { type Comparison, type Run } from './runs.js';
import { costOf, gpuHoursOf, missesInWords, moneyInWords, perMonth } from '../text/costs.js';

/** The flags with which a backtest of the same input gives a run's figures, and the key that they are under. */
export interface Replay {
  readonly flags: readonly string[];
  readonly run: string;
}

/** The answer to "what should we do, and what would it cost?". */
export interface Verdict {
  readonly kind: Kind;
  /** Two or three of them. */
  readonly sentence: string;
  /** What to change, in order. */
  readonly steps: readonly string[];
  /** What else a reader should know. */
  readonly notes: readonly string[];
  /** The `id` of the run that is proposed. This and the rest are absent if the history cannot tell. */
  readonly run?: string;
  readonly today?: Point;
  readonly proposal?: Point;
  readonly replay?: Replay;
  /** For `saves`: the share of today's GPU-hours that is saved and, given a price and a typical period, the money. */
  readonly saving?: number;
  readonly savingPerMonth?: number;
}

/** One of the runs, with the way to get it. */
export interface Option {
  readonly run: Run;
  readonly steps: readonly string[];
  readonly replay: Replay;
  /** What rules it out whatever it costs, to follow "it would". */
  readonly objection?: string;
}

export interface Evidence extends Comparison<Option> {
  readonly aim: Aim;
  readonly period: ScoredPeriod;
  readonly timezone: string;
  readonly currency?: string;
  /** What a share of misses is of. Default: `of demand unserved`. */
  readonly missing?: string;
  /** Why the aim may be out of any scaler's reach, as the end of a sentence. */
  readonly obstacle?: string;
  /** A sentence that says why the figures are rough. */
  readonly doubt?: string;
  readonly notes: readonly string[];
}

/** Says which of the three runs to have. Every figure in it is one of theirs. */
export function judge(evidence: Evidence): Verdict {
  const { today, ours, plain, aim, period, notes } = evidence;
  if (period.lack || !plain) return { kind: 'too-short', sentence: period.lack!, steps: [], notes };
  const options = [today, ours, plain];
  const runs = { today: today.run, ours: ours.run, plain: plain.run };
  const ruledOut = options.flatMap(({ run, objection }) => (objection ? [run] : []));
  const { kind, run } = choose(runs, aim, ruledOut);
  const { steps, replay } = options.find((option) => option.run === run)!;
  const hindsight =
    'These settings were picked in hindsight, on this very period, so expect them to do a little worse.';
  const monthless = 'The period is not whole weeks of known demand, so its figures are not scaled up to a month.';
  return {
    ...{ kind, sentence: `${advice(kind, run, runs, evidence)} ${figures(run, runs, evidence)}`, steps },
    notes: [...(run === plain.run ? [hindsight] : []), ...notes, ...(period.isTypical ? [] : [monthless])],
    ...{ run: run.id, today: pointOf(today.run), proposal: pointOf(run), replay },
    ...(kind === 'saves' && {
      saving: 1 - run.gpuHours / today.run.gpuHours,
      savingPerMonth: run.costPerMonth && today.run.costPerMonth! - run.costPerMonth,
    }),
  };
}

const pointOf = ({ replicas, unserved }: Point): Point => ({ replicas, unserved });

const todayInWords = ({ id }: Run): string =>
  id === 'recorded' ? 'what you ran' : id === 'hpa' ? 'your HPA' : 'what you run';
const plainInWords = ({ id }: Run): string => (id === 'fixed' ? 'a fixed fleet' : 'an HPA with other settings');

/** The first sentence: what to do, and what that does to service and cost. */
function advice(kind: Kind, run: Run, { today, ours, plain }: Required<Comparison>, evidence: Evidence): string {
  const { aim, currency, obstacle = '' } = evidence;
  const meeting = `${run.unserved > aim.unserved ? 'all but meets' : 'meets'} ${aim.words}`;
  const change = run.gpuHours / today.gpuHours - 1 || 0;
  const difference = Math.abs((run.costPerMonth ?? run.cost!) - (today.costPerMonth ?? today.cost!));
  const money = run.cost === undefined ? '' : ` (${moneyInWords(difference, currency)}${perMonth(run)})`;
  const than = `${percent(Math.abs(change))}${money} ${change < 0 ? 'less' : 'more'} than`;
  const costs = `costs ${Math.abs(change) < 0.005 ? 'as much as' : than} today`;
  const nameOf = (one: Run): string =>
    one === ours ? 'prescale' : one === today ? todayInWords(one) : plainInWords(one);

  if (kind === 'unmet')
    return `No run meets ${aim.words}${obstacle}, and ${run === today ? `none comes clearly nearer than ${nameOf(run)}` : `${nameOf(run)} comes nearest`}.`;
  if (run === ours) {
    const better = kind === 'serves' && meets(today, aim) ? ' with clearly fewer misses' : '';
    return `Try prescale: it ${meeting}${better}, and ${costs}.`;
  }
  if (run === plain && !meets(today, aim) && !meets(ours, aim)) {
    const nearer = nameOf(ours.unserved < today.unserved ? ours : today);
    return `Neither ${nameOf(today)} nor prescale meets ${aim.words}, and ${nearer} comes nearer: ${nameOf(run)} does meet it, and ${costs}.`;
  }
  if (run === plain) return `You can do without prescale: ${nameOf(run)} ${meeting}, and ${costs}.`;
  const objected = [evidence.ours, evidence.plain!].find(({ run, objection }) => objection && meets(run, aim));
  if (objected) return `Keep what you run: ${nameOf(objected.run)} would ${objected.objection}.`;
  return `Keep what you run: it ${meeting}, and neither prescale nor ${nameOf(plain)} does so for clearly less.`;
}

/** The others: the proposal beside the run that it is to be compared with, and then the third. */
function figures(run: Run, { today, ours, plain }: Required<Comparison>, evidence: Evidence): string {
  const { period, timezone: timeZone, currency, missing = 'of demand unserved', doubt } = evidence;
  const spent = (one: Run): string => costOf(one, currency) ?? `${gpuHoursOf(one)} GPU-hours`;
  const brief = (one: Run): string => `${spent(one)} and ${missesInWords(one.unserved)}`;
  const first = new Date(period.from).toLocaleDateString('en-GB', { timeZone, day: 'numeric', month: 'long' });
  const days = `the ${Number((lengthOf(period) / DAY_MS).toFixed(1))} days from ${first}`;
  const [now, past] = run.cost === undefined ? ['use', 'used'] : ['cost', 'cost'];
  const opening = period.isTypical
    ? `Going by ${days}, it ${run === today ? `${now}s` : `would ${now}`}`
    : `In ${days} it ${run === today ? past : `would have ${past}`}`;
  const against = run === today ? `${brief(ours)} for prescale` : `${brief(today)} for ${todayInWords(today)}`;
  const third =
    run === plain
      ? `With prescale it came to ${brief(ours)}.`
      : `The best alternative without prescale, ${plainInWords(plain)}, came to ${brief(plain)}.`;
  return `${opening} ${spent(run)}${perMonth(run)}, with ${missesInWords(run.unserved)} ${missing}, against ${against}. ${doubt ?? third}`;
}
