import type { NodeSurvey } from '../../contracts/packer.js';
import { GRID_MS } from '../../forecast/horizons.js';
import type { Demand, Frame } from '../../frame/frame.js';
import type { PlanPoint } from '../../frame/plan.js';
import { Search } from '../../goal/search.js';
import { leadOnGrid, type Sizing } from '../../options/sizing-options.js';
import { makePlan } from '../../sizing/make-plan.js';
import type { Outlook } from '../../sizing/outlook.js';
import { watchNewPods } from './new-pods.js';
import type { Claim } from './tenant.js';
import { divide, type Member, membersOf, type Part, totalOf } from './total.js';

const MOST_POINTS = 12;
/** Late nodes may lose this much of what the workloads' goals allow, on top of what their own margins lose. */
const SHARE_OF_RISK = 0.5;

/** Each workload's claim, by name, or nothing where it has made none yet. */
export type Claims = readonly (readonly [name: string, claim: Claim | undefined])[];

/**
 * Adds up the claims time by time, so that workloads which peak apart share nodes. That total is sized as a workload's
 * demand is, for the strictest of their goals, and then packed. Each workload also stands in the frame as a demand,
 * counted in replicas, for the decision to explain itself by.
 */
export function planPool(input: Frame, claims: Claims, survey: NodeSurvey, ofNodes: Sizing): Frame {
  const members = membersOf(
    claims.flatMap(([name, claim]) => (claim ? [{ ...claim, name }] : [])),
    survey.node,
  );
  const leadMs = leadOnGrid(ofNodes, input.intervalMs);
  const timesMs = timesUpTo(leadMs);
  const parts = timesMs.map((toMs, i) =>
    members.map(({ name, size, between }): Part => ({ name, size, ...between(timesMs[i - 1] ?? 0, toMs) })),
  );
  const present = members.reduce((sum, member) => sum + member.size * member.present, 0);
  const demands = Object.fromEntries(claims.map(([name, claim]) => [name, asDemand(claim)]));
  const outlook: Outlook = {
    ...{ leadMs, timesMs, draining: 0, backlog: undefined, burst: members.some(({ burst }) => burst) },
    demands: [{ name: 'total', kind: 'concurrency', bands: parts.map((each) => totalOf(each, present)) }],
    complete: Object.values(demands).every(({ missing }) => !missing),
  };

  const sizing = sizingOfTotal(ofNodes, members);
  const { frame, inUse } = watchNewPods(input, members, leadMs);
  const search = Search.open(frame, sizing);
  if (outlook.complete) search.play(frame, { outlook, need: present, atStake: inUse }, sizing);
  const total = makePlan(outlook, search.ladder.settings, sizing);

  const points = total.points.map(({ aheadMs, order, keep, reason }, i): PlanPoint => {
    const [ordered, kept] = [survey.nodesFor(divide(order, parts[i]!)), survey.nodesFor(divide(keep, parts[i]!))];
    return { aheadMs, order: ordered, keep: Math.max(ordered, kept), reason: order > present ? reason : 'demand' };
  });
  const forecasts = members.map(({ name }, m) => {
    const values = parts.map((each) => [each[m]!.expected]);
    return [name, { predictor: 'plan', horizonsMs: timesMs, quantiles: [0.5], values }] as const;
  });
  return { ...frame, demands, forecasts: Object.fromEntries(forecasts), plan: { ...total, points } };
}

/**
 * Only the margin is left to find, and at a target of 1 what is expected counts in full. The total is in replicas, so the
 * limits on nodes are left to `graduate`.
 */
function sizingOfTotal(ofNodes: Sizing, members: readonly Member[]): Sizing {
  return {
    ...ofNodes,
    goal: SHARE_OF_RISK * Math.min(1, ...members.map(({ risk }) => risk)),
    stated: { ...ofNodes.stated, targetUtilization: 1 },
    fixed: { targetUtilization: 1, releaseAfterMs: ofNodes.releaseAfterMs, floor: 0 },
    minReplicas: 1,
    maxReplicas: Infinity,
  };
}

function asDemand(claim: Claim | undefined): Demand {
  const missing = claim ? claim.doubt : 'it has not been read yet';
  return { kind: 'concurrency', capacityPerReplica: 1, value: missing ? undefined : claim!.present, missing };
}

function timesUpTo(leadMs: number): number[] {
  const spacingMs = Math.ceil(leadMs / MOST_POINTS / GRID_MS) * GRID_MS;
  const times = [];
  for (let aheadMs = leadMs; aheadMs > 0; aheadMs -= spacingMs) times.unshift(aheadMs);
  return [0, ...times];
}
