import { figure, plural } from '../text/format.js';
import { type Finding, judge } from './judge.js';
import type { Standing } from './standing.js';

/** What is said of one workload. */
export interface Verdict {
  readonly finding: Finding;
  /** A short sentence, with no full stop. */
  readonly title: string;
  /** What to do. It holds no figures, so that workloads can be grouped by it. */
  readonly advice: string;
}

/** In shadow mode, and when active. */
const TITLES: Readonly<Record<Finding, readonly [string, string?]>> = {
  helps: ['prescale would help', 'prescale is helping'],
  buys: ['prescale would miss less, and cost more', 'prescale misses less, and costs more'],
  skimps: ['prescale would cost less, and miss more', 'prescale costs less, and misses more'],
  even: ['prescale would change little', 'prescale changes little'],
  hurts: ['prescale would not help', 'prescale is not helping'],
  saves: ['prescale would cost less', 'prescale costs less'],
  spends: ['prescale would cost more', 'prescale costs more'],
  early: ['It is too early to tell'],
  unsure: ['There is nothing sure to compare with'],
  blind: ['prescale cannot see the demand or the replicas'],
  idle: ['prescale is not scaling'],
};

const GO = 'set `mode: active`';
const NOTHING = 'Nothing. Leave it active.';

function adviceFor(finding: Finding, { mode, ledger, decision }: Standing): string {
  const isShadow = mode === 'shadow';
  const hasGoal = decision?.goal !== undefined;
  const keep = isShadow ? 'Leave it in shadow mode.' : 'Set `mode: off` to hand control back.';
  switch (finding) {
    case 'helps':
      return isShadow ? `To let it scale, ${GO} in the configuration.` : NOTHING;
    case 'buys':
      return `If fewer misses are worth the extra GPU-hours, ${isShadow ? GO : 'leave it active'}. If not, set a ${hasGoal ? 'looser ' : ''}goal.`;
    case 'skimps':
      return `If the saving is worth the extra misses, ${isShadow ? GO : 'leave it active'}. If not, set a ${hasGoal ? 'stricter ' : ''}goal.`;
    case 'saves':
    case 'spends':
      return `This kind of demand does not show its misses, so ${isShadow ? `${GO} and ` : ''}judge by your own latency.`;
    case 'even':
    case 'hurts':
      if (ledger?.baseline.kind === 'autoscaler' && ledger.misses !== 'unknown' && isRoomy(ledger.baseline.target))
        return `Your autoscaler keeps more than prescale needs. To save, ${hasGoal ? '' : 'set a goal and '}raise its target${isShadow ? ` when you ${GO}` : ''}. To see how far, run \`prescale check\`.`;
      if (!hasGoal && ledger?.misses !== 'unknown')
        return 'Set a goal, such as 1%, and prescale finds the cheapest way to meet it.';
      return finding === 'even' && !isShadow ? NOTHING : keep;
    case 'early':
      return 'Wait. A verdict takes a day of demand, and a week is better.';
    case 'unsure':
      return 'The autoscaler has never run above the floor, so its target is a guess. A day in `mode: off` would show it.';
    case 'idle':
      return `To keep an account, ${GO}, or \`mode: shadow\` to try it out.`;
    case 'blind':
      return 'If this lasts, `prescale check` says what to fix.';
  }
}

/** As in `prescale check`, a target from here on leaves next to nothing to save. */
const isRoomy = (target: number): boolean => target < 0.9;

export function verdictOf(standing: Standing): Verdict {
  const finding = judge(standing);
  const [inShadow, whenActive = inShadow] = TITLES[finding];
  return { finding, title: standing.mode === 'shadow' ? inShadow : whenActive, advice: adviceFor(finding, standing) };
}

/** One sentence on all the workloads that this copy runs. */
export function headlineOf(standings: readonly Standing[]): string {
  const own = standings.filter(({ owned }) => owned);
  const titles = [...new Set(own.map((one) => verdictOf(one).title))];
  if (own.length === 0) return 'This copy of prescale runs no workloads';
  if (titles.length === 1) return titles[0]!;

  const helped = (mode: string, noun: string): string | undefined => {
    const findings = own.filter((one) => one.mode === mode).map(judge);
    const judged = findings.filter((finding) => !['early', 'unsure', 'blind'].includes(finding));
    const helps = judged.filter((finding) => finding === 'helps').length;
    return judged.length > 0 ? `${figure(helps)} of ${plural(judged.length, noun)}` : undefined;
  };
  const [active, shadow] = [helped('active', 'active workload'), helped('shadow', 'workload')];
  const parts = [active && `is clearly helping ${active}`, shadow && `would clearly help ${shadow} in shadow mode`];
  return active || shadow ? `prescale ${parts.filter(Boolean).join(', and ')}` : 'There is no verdict yet';
}

/** The workloads that this copy runs, by what to do about them. The commonest advice is first, unless it is to do nothing. */
export function byAdvice(standings: readonly Standing[]): { advice: string; names: string[] }[] {
  const groups = new Map<string, string[]>();
  for (const one of standings.filter(({ owned }) => owned)) {
    const { advice } = verdictOf(one);
    (groups.get(advice) ?? groups.set(advice, []).get(advice)!).push(one.name);
  }
  const all = [...groups].map(([advice, names]) => ({ advice, names }));
  const weightOf = ({ advice, names }: (typeof all)[number]): number => (advice === NOTHING ? 0 : names.length);
  return all.sort((a, b) => weightOf(b) - weightOf(a));
}
