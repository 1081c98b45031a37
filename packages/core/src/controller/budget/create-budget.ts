import { identity, pipe } from 'rxjs';
import type { Backend, Capacity } from '../../contracts/backend.js';
import type { Notice } from '../../contracts/context.js';
import type { Frame, Stage } from '../../frame/frame.js';
import { checkOptions, optionError } from '../../options/check-options.js';
import type { DemandsOptions } from '../../options/demand-options.js';
import type { Sizing, SizingAt } from '../../options/sizing-options.js';
import { readPlan } from '../../sizing/read-plan.js';
import { watchedSince } from '../../sizing/watched-time.js';
import { withinLimits } from '../../sizing/within-limits.js';
import { effect } from '../../stages/effect.js';
import { capacityToDecideOn } from '../../stages/shadow.js';
import { stage } from '../../stages/stage.js';
import { SECOND_MS } from '../../time/duration.js';
import { countedGpus, countGpus } from './count-gpus.js';
import { type Account, allowanceOf, type Statement } from './ledger.js';
import { type BudgetOptions, budgetSchema, type BudgetTerms } from './options.js';
import { progressOfOrders, progressOfStarts } from './progress.js';
import { followUptake, UNTRIED, type Uptake } from './uptake.js';

export interface Budget {
  /** Enrols a workload, and gives the stage that limits it. */
  join(
    terms: BudgetTerms & Pick<DemandsOptions, 'demand' | 'demands'> & { backend: Backend },
    sizingAt: SizingAt,
  ): Stage;
}

type Uptakes = { readonly time?: number; readonly orders: Uptake; readonly starts: Uptake };

const NO_UPTAKES: Uptakes = { orders: UNTRIED, starts: UNTRIED };

/** At a start, the first to decide would know nothing of the others. None waits for another after that. */
const FIRST_WAIT_MS = 5 * SECOND_MS;

export function createBudget(options: BudgetOptions): Budget {
  checkOptions(budgetSchema, options);
  const { name, gpus } = options;
  const accounts: Account[] = [];
  const unheard = new Set<Account>();
  let [promisedGpus, allHeard] = [0, (): void => {}];
  const introductions = new Promise<void>((resolve) => (allHeard = resolve));

  return {
    join({ priority = 0, gpusPerReplica: stated, backend, ...sources }, sizingAt) {
      const gpusPerReplica = stated ?? 1;
      const { minReplicas, maxReplicas } = sizingAt({});
      promisedGpus += minReplicas * gpusPerReplica;
      if (promisedGpus > gpus + 1e-9) {
        throw optionError(
          ['budget'],
          `has ${gpus} GPUs, and the minReplicas of its workloads need ${promisedGpus} or more`,
        );
      }
      const demand = onlyDemandOf(sources);
      const account: Account = { priority, gpusPerReplica, maxReplicas, demand, granted: 0, ceiling: Infinity };
      accounts.push(account);
      unheard.add(account);

      const declare = stage<Uptakes>('prescale/budget-uptake', NO_UPTAKES, (before, frame) => {
        const { capacity, now } = frame;
        if (!capacity) return { state: before, frame };
        const sizing = sizingAt(frame);
        const statement = statementOf(frame, capacity, sizing);
        const elapsedMs = watchedSince(before.time, frame);
        const orders = followUptake(
          before.orders,
          progressOfOrders(capacity, statement, account.granted, sizing),
          elapsedMs,
        );
        const starts = followUptake(before.starts, progressOfStarts(capacity, statement, frame), elapsedMs);
        const isShadow = frame.runtime.mode() === 'shadow';
        const onPaper = isShadow
          ? { statement: statementOf(frame, capacityToDecideOn(frame)!, sizing), granted: 0 }
          : undefined;
        Object.assign(account, { statement, onPaper, granted: 0, ceiling: Math.min(orders.ceiling, starts.ceiling) });
        account.gpusPerReplica = stated ?? countedGpus(frame);
        return { state: { time: now, orders, starts }, frame };
      });
      const meetOthers = effect(async (frame, calls) => {
        if (!unheard.delete(account)) return frame;
        if (unheard.size === 0) allHeard();
        await calls.run(() => introductions, FIRST_WAIT_MS).catch(() => {});
        return frame;
      });
      const limit = stage<string | undefined>('prescale/budget', undefined, (before, frame) => {
        if (!frame.capacity) return { state: before, frame };
        const books = account.onPaper ? accounts.map((one) => ({ ...one, ...one.onPaper })) : accounts;
        const own = books[accounts.indexOf(account)]!;
        const { least, wanted, requested } = own.statement!;
        const { max: allowed, inUse } = allowanceOf(own, books, gpus);
        const max = Math.max(allowed, Math.min(least, requested));
        const extra = account.onPaper ? undefined : frame.capacity.extra;
        const granted = Math.min(max, extra ? Math.max(wanted, requested) + extra.wanted : wanted);
        if (account.onPaper || frame.runtime.mode() === 'active') (account.onPaper ?? account).granted = granted;
        const shortage = account.ceiling <= max ? unused : reached;
        const notice =
          inUse > gpus + 1e-9 ? exceeded(options, inUse) : max < wanted ? shortage(options, max, wanted) : undefined;
        const limits = [...frame.limits, { name: `budget:${name}`, max }];
        return {
          state: notice?.code,
          frame: { ...frame, limits, ...(extra && { granted }) },
          notices: notice && notice.code !== before ? [notice] : [],
        };
      });
      return pipe(
        stated === undefined && backend.replicaShape ? countGpus(backend) : identity,
        declare,
        meetOthers,
        limit,
      );
    },
  };
}

/** What tells a workload's demand from others, unless it has several. */
function onlyDemandOf({ demand, demands }: DemandsOptions): Account['demand'] {
  const [only, another] = demand ? [demand] : Object.values(demands ?? {}).map((one) => one?.source);
  return another ? undefined : (only?.id ?? only);
}

function statementOf(frame: Frame, capacity: Capacity, sizing: Sizing): Statement {
  const { now, intervalMs, runtime, plan, limits } = frame;
  const { requested, desired, extra } = capacity;
  const { wanted, keep, complete } = readPlan(plan, sizing);
  const limited = (count: number): number =>
    withinLimits({ desired: count, limit: undefined }, { capacity, limits }, sizing).desired;
  // Missing data never lowers capacity, not even for a higher priority.
  const least = complete ? Math.min(limited(0), Math.max(sizing.minReplicas, capacity.min ?? 0)) : limited(requested);
  // What another autoscaler runs above our floor is wanted, whatever the plan says.
  const asked = Math.max(limited(Math.max(wanted, Math.min(requested, keep))), desired > requested ? desired : least);
  const held = Math.max(requested, desired) + (extra?.ordered ?? 0);
  return { now, intervalMs, mode: runtime.mode, least, wanted: asked, requested, held };
}

function reached({ name, gpus }: BudgetOptions, max: number, wanted: number): Notice {
  const message = `The budget ${name} of ${gpus} GPUs allows ${max} of the ${wanted} replicas that are wanted`;
  return { level: 'warning', code: 'budget-reached', message, data: { budget: name, max, wanted } };
}

function unused({ name }: BudgetOptions, max: number, wanted: number): Notice {
  const message = `Its writes fail or its replicas do not start, so the budget ${name} allows ${max} of the ${wanted} that are wanted until more come`;
  return { level: 'warning', code: 'budget-unused', message, data: { budget: name, max, wanted } };
}

function exceeded({ name, gpus }: BudgetOptions, inUse: number): Notice {
  const message = `The workloads of the budget ${name} have ${inUse} GPUs, of ${gpus}. An HPA can pass a budget, up to its own maximum`;
  return { level: 'warning', code: 'budget-exceeded', message, data: { budget: name, inUse, gpus } };
}
