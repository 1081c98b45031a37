import type { Run } from '../findings/runs.js';
import type { FleetFindings, Service } from './findings.js';
import { missesGoal } from './verdict.js';
import { ADVICE, nameOf } from './words.js';

/** One line of the table. A workload in a pool has no cost of its own, and so only its share of unserved demand. */
export interface Line {
  readonly name: string;
  readonly remark: string;
  readonly sides: readonly (Run | number)[];
}

/** The table that the terminal and the page both show. The total is last. */
export function linesOf({ rows, runs }: FleetFindings): Line[] {
  const missed = (one: Service): string[] => (missesGoal(one) ? ['misses its goal'] : []);
  const lines = rows.flatMap((row): Line[] => [
    {
      name: nameOf(row),
      remark: [ADVICE[row.proposed], ...(row.isPool ? [] : row.workloads.flatMap(missed))].join(', '),
      sides: [row.today, row.proposal],
    },
    ...(row.isPool ? row.workloads : []).map((one) => ({
      name: one.name,
      remark: [`in ${nameOf(row)}`, ...missed(one)].join(', '),
      sides: [one.today, one.proposal],
    })),
  ]);
  return rows.length > 0 ? [...lines, { name: 'Total', remark: '', sides: runs }] : [];
}
