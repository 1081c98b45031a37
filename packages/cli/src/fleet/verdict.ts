import { type Kind, meets, WORTHWHILE } from '../findings/choose.js';
import type { Run } from '../findings/runs.js';
import { againstToday, goingBy, missesInWords, spent, outlay } from '../text/costs.js';
import type { Verdict } from '../findings/verdict.js';
import type { FleetFindings, Row, Service } from './findings.js';
import { inWords, nameOf } from './words.js';

type Evidence = Pick<FleetFindings, 'rows' | 'runs' | 'leftOut' | 'period' | 'timezone' | 'currency'> &
  Pick<Verdict, 'steps' | 'notes'> & { readonly flags: readonly string[] };

/** More than this many are counted, so that the verdict stays short. The table names them all. */
const MOST_NAMED = 3;
const NO_HISTORY = 'No workload has enough history to tell. A week of it is enough.';

export const missesGoal = ({ goal, proposal }: Service): boolean =>
  !meets({ unserved: proposal, replicas: 0 }, { unserved: goal });

/** What to do in all, what that costs and serves, and whom the totals would hide. */
export function judgeFleet(evidence: Evidence): Verdict {
  const { rows, runs, steps, notes, flags } = evidence;
  const [today, proposal] = runs;
  if (!today || !proposal) return { kind: 'too-short', sentence: NO_HISTORY, steps, notes };
  const saving = 1 - outlay(proposal) / outlay(today);
  const kind = kindOf(rows, saving);
  const pointOf = ({ replicas, unserved }: Run) => ({ replicas, unserved });
  const sentences = [advice(today, proposal, evidence), figures(today, proposal, evidence), ...exceptions(evidence)];
  return {
    ...{ kind, sentence: sentences.join(' '), steps, notes, run: proposal.id },
    ...{ today: pointOf(today), proposal: pointOf(proposal), replay: { flags, run: proposal.id } },
    ...(kind === 'saves' && {
      saving,
      savingPerMonth: proposal.costPerMonth && today.costPerMonth! - proposal.costPerMonth,
    }),
  };
}

function kindOf(rows: readonly Row[], saving: number): Kind {
  if (rows.every(({ kind }) => kind === 'unmet')) return 'unmet';
  if (rows.some(({ proposed }) => proposed === 'ours')) return saving > WORTHWHILE ? 'saves' : 'serves';
  if (rows.some(({ proposed }) => proposed === 'plain')) return 'retune';
  return rows.some(({ kind }) => kind === 'unmet') ? 'unmet' : 'keep';
}

const named = (names: readonly string[], workloads = names.length): string =>
  names.length > MOST_NAMED ? `${workloads} workloads` : new Intl.ListFormat('en').format(names);

function advice(today: Run, proposal: Run, { rows, period, currency }: Evidence): string {
  if (rows.every(({ proposed }) => proposed === 'today'))
    return 'Keep what you run: neither prescale nor other settings did clearly better.';
  const clause = (which: Row['proposed'], verb: string): string[] => {
    const some = rows.filter(({ proposed }) => proposed === which);
    return some.length > 0 ? [`${verb} ${named(some.map(nameOf), some.flatMap((row) => row.workloads).length)}`] : [];
  };
  const clauses = [...clause('ours', 'try prescale on'), ...clause('plain', 'retune'), ...clause('today', 'keep')];
  // A clause may hold a list of its own, so even two are parted by a comma.
  const todo = clauses.map((one, i) => (i > 0 && i === clauses.length - 1 ? `and ${one}` : one)).join(', ');
  return `${todo[0]!.toUpperCase()}${todo.slice(1)}: in all that ${againstToday(proposal, today, period, currency)}.`;
}

function figures(today: Run, proposal: Run, { rows, period, timezone, currency }: Evidence): string {
  if (rows.every(({ proposed }) => proposed === 'today'))
    return `${goingBy(period, timezone, today, 'it')} ${inWords(today, currency)}.`;
  const against = `${spent(today, currency)} and ${missesInWords(today.unserved)} today`;
  return `${goingBy(period, timezone, proposal)} ${inWords(proposal, currency)}, against ${against}.`;
}

function exceptions({ rows, leftOut }: Evidence): string[] {
  const missing = rows.flatMap(({ workloads }) => workloads.filter(missesGoal));
  const clause = (some: readonly { name: string }[], one: string, several: string): string[] =>
    some.length > 0 ? [`${named(some.map(({ name }) => name))} ${some.length === 1 ? one : several}`] : [];
  const clauses = [
    ...clause(missing, 'still misses its goal', 'still miss their goals'),
    ...clause(leftOut, 'is left out of these figures', 'are left out of these figures'),
  ];
  return clauses.length > 0 ? [`But ${clauses.join(', and ')}.`] : [];
}
