import type { Mode } from '../../contracts/mode.js';
import type { Frame } from '../../frame/frame.js';
import { isFollowed, isStale } from '../freshness.js';
import type { BudgetClaim } from './claim.js';
import { replicasIn, shareBudget } from './share.js';

/** What a workload last said. */
export interface Statement extends Pick<Frame, 'now' | 'intervalMs'> {
  readonly mode: () => Mode;
  readonly least: number;
  readonly wanted: number;
  /** The part of `held` that the loop asked for. */
  readonly requested: number;
  readonly held: number;
}

/** One workload's page in the ledger. */
export interface Account {
  readonly priority: number;
  gpusPerReplica: number;
  readonly maxReplicas: number;
  readonly demand: BudgetClaim['demand'];
  statement?: Statement;
  /** In shadow mode: what it would have said, and been granted, if it were active. Only others in shadow mode read it. */
  onPaper?: Pick<Account, 'statement' | 'granted'>;
  /** What it has been allowed to order since its statement, and so may have by now. */
  granted: number;
  /** The most that it may claim from others, as it has shown that it cannot use more. */
  ceiling: number;
}

/** What a workload may have. */
export interface Allowance {
  readonly max: number;
  /** The GPUs that all the workloads have now. */
  readonly inUse: number;
}

/**
 * A workload shrinks only to its share, and grows only into GPUs that nobody holds. So a GPU changes hands over two
 * ticks, and the total never passes the budget on the way.
 */
export function allowanceOf(account: Account, accounts: readonly Account[], gpus: number): Allowance {
  const own = account.statement!;
  const [known, ownMode] = [accounts.filter(({ statement }) => statement), own.mode()];
  const { replicas, spare } = shareBudget(
    gpus,
    known.map((one) => claimOf(one, own.now, ownMode)),
  );
  const share = replicas[known.indexOf(account)]! + replicasIn(spare, account.gpusPerReplica);

  let [inUse, ofOthers] = [0, 0];
  for (const other of accounts) {
    const { statement, granted, gpusPerReplica, maxReplicas } = other;
    inUse += (statement?.held ?? 0) * gpusPerReplica;
    if (other === account) continue;
    // One that cannot be read may hold anything. Reckoning with an equal part lets the others go on.
    if (!statement) ofOthers += Math.min(maxReplicas * gpusPerReplica, gpus / accounts.length);
    else ofOthers += Math.max(statement.held, granted) * gpusPerReplica;
  }
  return { max: Math.min(share, Math.max(own.held, replicasIn(gpus - ofOthers, account.gpusPerReplica))), inUse };
}

function claimOf(
  { priority, gpusPerReplica, demand, statement, ceiling }: Account,
  now: number,
  readerMode: Mode,
): BudgetClaim {
  const { least, wanted, requested, held, mode } = statement!;
  // A workload that will not act gives nothing up, and takes nothing more.
  const acts = !isStale(statement!, now) && isFollowed(mode(), readerMode);
  return acts
    ? { priority, gpusPerReplica, demand, least, wanted: Math.min(wanted, ceiling), held }
    : { priority, gpusPerReplica, least: requested, wanted: held, held };
}
