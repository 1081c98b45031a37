import type { Point } from '../compare/curve.js';
import { againstToday, goingBy, missesInWords, perMonth, spent, outlay } from '../text/costs.js';
import { type Aim, choose, type Kind, meets } from './choose.js';
import type { ScoredPeriod } from './period.js';
import type { Comparison, Run } from './runs.js';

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
  const monthless = 'The period is not whole weeks of usual demand, so its figures are not scaled up to a month.';
  return {
    ...{ kind, sentence: sentences(kind, run, runs, evidence), steps },
    notes: [run === plain.run ? hindsight : [], period.caution ?? [], notes, period.isTypical ? [] : monthless].flat(),
    ...{ run: run.id, today: pointOf(today.run), proposal: pointOf(run), replay },
    ...(kind === 'saves' && {
      saving: 1 - outlay(run) / outlay(today.run),
      savingPerMonth: run.costPerMonth && today.run.costPerMonth! - run.costPerMonth,
    }),
  };
}

const pointOf = ({ replicas, unserved }: Point): Point => ({ replicas, unserved });

const NAMES: Readonly<Record<string, string>> = { recorded: 'what you ran', hpa: 'your HPA', fixed: 'a fixed fleet' };

/** What to do and what that changes; the proposal's figures beside those to compare them with; and the third run's. */
function sentences(kind: Kind, run: Run, { today, ours, plain }: Required<Comparison>, evidence: Evidence): string {
  const { aim, period, timezone, currency, missing = 'of demand unserved', doubt } = evidence;
  const nameOf = (one: Run): string => (one === ours ? 'prescale' : (NAMES[one.id] ?? 'an HPA with other settings'));
  const brief = (one: Run): string => `${spent(one, currency)} and ${missesInWords(one.unserved)}`;
  const meeting = `${run.unserved > aim.unserved ? 'all but meets' : 'meets'} ${aim.words}`;
  const costs = againstToday(run, today, period, currency);
  const cut = `cuts the share ${missing} from ${missesInWords(today.unserved)} to ${missesInWords(run.unserved)}`;
  const objected = [evidence.ours, evidence.plain!].find((one) => one.objection && meets(one.run, aim));
  const nearest = run === today ? [today, ours, plain].sort((a, b) => a.unserved - b.unserved)[0]! : run;
  const advice = {
    saves: `Try prescale: it ${meeting}, and ${costs}.`,
    serves: `Try prescale: it ${run.unserved < today.unserved ? cut : meeting}, and ${costs}.`,
    retune: `You can do without prescale: ${nameOf(run)} ${meeting}, and ${costs}.`,
    keep: `Keep what you run: ${objected ? `${nameOf(objected.run)} would ${objected.objection}` : `it ${meeting}, and neither prescale nor other settings do so for clearly less`}.`,
    unmet: `No run meets ${aim.words}${aim.obstacle ?? ''}${aim.replicas ? '' : `, and ${nameOf(nearest)} comes nearest`}.`,
    'too-short': '',
  }[kind];

  const opening = goingBy(period, timezone, run, run === today ? nameOf(run) : undefined);
  const other = run === today ? ours : today;
  const figures = `${opening} ${spent(run, currency)}${perMonth(run)}, with ${missesInWords(run.unserved)} ${missing}, against ${brief(other)} for ${nameOf(other)}.`;
  let third = `The best plain alternative, ${nameOf(plain)}, came to ${brief(plain)}.`;
  if (plain.replicas === today.replicas && plain.unserved === today.unserved)
    third = `The best plain alternative is no different from today, at ${brief(plain)}.`;
  if (run === plain) third = `With prescale it came to ${brief(ours)}.`;
  if (kind === 'retune' && !meets(today, aim) && !meets(ours, aim)) {
    const nearer = nameOf(ours.unserved < today.unserved ? ours : today);
    third = `Neither ${nameOf(today)} nor prescale, at ${brief(ours)}, meets that goal, and ${nearer} comes nearer.`;
  }
  return [advice, figures, doubt ?? third].join(' ');
}
