import { formatDuration } from '@prescale/core';
import { limitsOf, resolveSizing } from '@prescale/core/internal';
import type { ScalerSettings } from '../compare/scaler.js';
import { summariseTrace } from '../findings/describe.js';
import { isoTime, significant } from '../text/format.js';
import { assumptionsOf, notesOn, obstacleIn } from './caveats.js';
import type { Comparison, LatencyFindings, Run } from './findings.js';
import { judgeFit } from './fit/judge-fit.js';
import { asSafetyNet, hpaScaler, retargeting, type ServingHpa } from './hpa/serving-hpa.js';
import { playRivals } from './rivals/play-rivals.js';
import { rivalsIn } from './rivals/rivals.js';
import { bestOf } from './rivals/tune.js';
import type { Served } from './served.js';
import { judge } from './verdict.js';
import { type Played, playedOf } from './world/arena.js';
import { ordersBehind, type Reports, wholeCounts } from './world/recorded-counts.js';

/** What a report draws. Every series begins at `start`, with the first step that is scored. */
export interface LatencyTimeline {
  readonly label: string;
  readonly timezone: string;
  readonly start: number;
  readonly stepMs: number;
  /** The replicas that each step's requests would fill to their limit. NaN in a gap. */
  readonly needed: Float64Array;
  readonly played: Comparison<Played>;
  /** What the fit was judged on. */
  readonly reports?: { readonly recorded: Reports; readonly replayed: Reports };
}

interface Entry {
  readonly id: string;
  readonly name: string;
  readonly settings?: ScalerSettings;
  readonly played: Played;
}

/** Plays what runs today and the peers in prescale's world, and comes to a verdict. */
export async function compareRuns(
  served: Served,
  onProgress: (share: number) => void = () => {},
): Promise<{ findings: LatencyFindings; timeline: LatencyTimeline }> {
  const { arena, policy, hpa, isFloor, gpusPerReplica, price } = served;
  const { setup, scoredFrom, test } = arena;
  const { objective, engine, leadMs, warmupMs, trace: requests } = setup;
  const { stepMs } = requests;
  const sizing = resolveSizing(policy);
  const goal = sizing.goal!;

  const { recorded, reports } = playRecorded(served);
  const fit = reports && judgeFit(reports, { limits: limitsOf(objective), goal, stepMs });
  const asItIs: Entry = { id: 'hpa', name: 'Your HPA', ...playHpa(served, hpa) };
  const alone: Entry = { id: 'prescale', name: 'prescale alone', played: playedOf(served.prescale, scoredFrom) };
  const net = asSafetyNet(hpa, test.brink);
  const floor = isFloor && {
    id: 'floor',
    name: 'prescale under your HPA',
    ...playHpa(served, net, served.prescale.desired),
  };
  const outcomes = await playRivals(arena, rivalsIn(arena, sizing), goal, onProgress);
  const rivals = outcomes.flatMap(({ rival, tuned }) => (tuned ? [{ ...rival, ...tuned }] : []));
  const plain = bestOf(
    rivals.filter(({ isPlain }) => isPlain),
    goal,
  );
  const entries: Comparison<Entry> = { today: recorded ?? asItIs, ours: floor || alone, plain };

  const runOf = ({ id, name, settings, played: { score } }: Entry): Run => {
    const gpuHours = score.replicaHours * gpusPerReplica;
    return { id, name, settings, gpuHours, cost: price && price * gpuHours, ...score };
  };
  const comparison = mapComparison(entries, runOf);
  const others = [asItIs, alone, ...rivals].filter((entry) => !Object.values(entries).includes(entry)).map(runOf);
  const runs = [comparison.today, comparison.ours, comparison.plain, ...others.sort((a, b) => a.gpuHours - b.gpuHours)];

  const trace = summariseTrace(requests);
  const [knownMs, scoredMs] = [(trace.steps - trace.missingSteps) * stepMs, (trace.steps - scoredFrom) * stepMs];
  const change = isFloor ? retargeting(hpa, net) : '';
  const evidence = { goal, knownMs, scoredMs, fit, retargeting: change, obstacle: obstacleIn(served, goal) };
  const start = requests.start + scoredFrom * stepMs;
  const unplayed = outcomes.flatMap(({ rival, tuned }) => (tuned ? [] : [rival.name]));
  const findings: LatencyFindings = {
    verdict: { ...judge({ ...comparison, ...evidence }), notes: notesOn(served, { ...evidence, runs, comparison }) },
    ...{ objective, goal, period: { from: isoTime(start), to: isoTime(start + scoredMs) } },
    ...{ comparison: mapComparison(entries, ({ id }) => id), runs },
    ...{ engine, capacityPerReplica: significant(test.limit.arrived), fit, trace },
    ...{ predictor: served.predictor, stages: served.stages, gpusPerReplica, headline: isFloor ? 'floor' : 'prescale' },
    ...{ lead: formatDuration(leadMs), warmup: formatDuration(warmupMs) },
    configuration: served.configure(change),
    assumptions: assumptionsOf(served, unplayed),
  };
  const needed = arena.load.subarray(scoredFrom).map((work) => work / test.limit.arrived);
  const played = mapComparison(entries, (entry) => entry.played);
  return {
    findings,
    timeline: { label: served.label, timezone: sizing.timezone, start, stepMs, needed, played, reports },
  };
}

function mapComparison<From, To>({ today, ours, plain }: Comparison<From>, map: (one: From) => To): Comparison<To> {
  return { today: map(today), ours: map(ours), plain: map(plain) };
}

function playHpa({ arena }: Served, hpa: ServingHpa, floors?: Int32Array): Pick<Entry, 'settings' | 'played'> {
  const settings = Object.fromEntries(hpa.targets.map(({ signal, value }) => [signal.words, value]));
  return { settings, played: arena.play(hpaScaler(hpa, arena.setup.trace.stepMs, floors)) };
}

/** The replicas that served are what the fit is judged on. They are also today's, unless those billed are known. */
function playRecorded({ arena, history, billed }: Served): { recorded?: Entry; reports?: LatencyTimeline['reports'] } {
  const { setup, scoredFrom } = arena;
  const own = history?.reports.slice(scoredFrom) ?? [];
  const orders = history && ordersBehind(history.reports, Math.ceil(setup.leadMs / setup.trace.stepMs));
  const serving = orders && arena.play(orders);
  const isWhole = own.filter((report) => report?.replicas === undefined).length <= own.length / 10;
  const played = billed ? arena.play(wholeCounts(billed)) : isWhole ? serving : undefined;
  return {
    recorded: played && { id: 'recorded', name: 'What you ran', played },
    reports: serving && { recorded: own, replayed: serving.reports },
  };
}
