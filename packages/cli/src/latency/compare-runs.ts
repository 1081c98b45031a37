import { formatDuration } from '@prescale/core';
import { limitsOf, resolveSizing } from '@prescale/core/internal';
import type { Point } from '../compare/curve.js';
import type { ScalerSettings } from '../compare/scaler.js';
import { strongest } from '../findings/choose.js';
import { betterRival, summariseTrace } from '../findings/describe.js';
import { offered } from '../findings/findings.js';
import { periodOf } from '../findings/period.js';
import { type Comparison, listed, mapComparison, runOf } from '../findings/runs.js';
import { meanHourlyCost, tiersInWords } from '../findings/tier-costs.js';
import { goalInWords } from '../text/costs.js';
import { stepsToPrescale } from '../live/hpa-steps.js';
import { judge } from '../findings/verdict.js';
import { hpaAgainstRecord } from '../live/todays-hpa.js';
import { mapValues } from '../map-values.js';
import { significant } from '../text/format.js';
import { assumptionsOf, notesOn, obstacleIn } from './caveats.js';
import type { LatencyFindings } from './findings.js';
import { judgeFit } from './fit/judge-fit.js';
import { asSafetyNet, hpaScaler, retargeting, type ServingHpa, stepsToPlain } from './hpa/serving-hpa.js';
import { playRivals } from './rivals/play-rivals.js';
import { rivalsIn } from './rivals/rivals.js';
import { bestOf } from './rivals/tune.js';
import type { Served } from './served.js';
import { fitInWords } from './words.js';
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
  const { arena, policy, hpa, isFloor, gpusPerReplica, price, currency } = served;
  const { setup, scoredFrom, test } = arena;
  const { objective, engine, leadMs, warmupMs, trace: requests } = setup;
  const { stepMs } = requests;
  const sizing = resolveSizing(policy);
  const [goal, period] = [sizing.goal!, periodOf(requests, warmupMs)];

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
  const outcomes = period.lack ? [] : await playRivals(arena, rivalsIn(arena, sizing), goal, onProgress);
  const rivals = outcomes.flatMap(({ rival, tuned }) => (tuned ? [{ ...rival, ...tuned }] : []));
  const plains = rivals.filter(({ isPlain }) => isPlain);
  const entries: Comparison<Entry> = {
    today: recorded ?? asItIs,
    ours: floor || alone,
    plain: period.lack
      ? undefined
      : strongest((unserved) => bestOf(plains, unserved), pointOf, pointOf(floor || alone), goal),
  };

  const toRun = ({ id, name, settings, played: { score, desired } }: Entry) =>
    runOf(
      { id, name, settings, ...score, unserved: score.missed, hourlyCost: meanHourlyCost(served.tiers, desired) },
      period,
      served,
    );
  const compared = mapComparison(entries, toRun);
  const rest = period.lack ? [] : [asItIs, alone, ...rivals].filter((entry) => !Object.values(entries).includes(entry));
  const others = rest.map(toRun).sort((a, b) => a.gpuHours - b.gpuHours);

  // A rerun plays and tunes the same runs, so each is replayed with the flags that were given.
  const flags = served.flagsWith({ warmup: formatDuration(warmupMs) });
  const changes = isFloor ? retargeting(hpa, net) : undefined;
  const aim = { unserved: goal, words: `your goal of ${goalInWords(goal)}`, obstacle: obstacleIn(served, goal) };
  const againstRecord = hpaAgainstRecord(asItIs.played.score.replicas, compared.today.replicas);
  const verdict = judge({
    today: { run: compared.today, steps: [], replay: { flags, run: compared.today.id } },
    ours: { run: compared.ours, steps: stepsToPrescale(changes), replay: { flags, run: compared.ours.id } },
    plain: compared.plain && {
      run: compared.plain,
      steps: stepsToPlain(compared.plain.settings!),
      replay: { flags, run: 'plain' },
    },
    ...{ aim, period, timezone: sizing.timezone, currency, missing: 'of requests missing the objective' },
    doubt: fit?.faults.length ? fitInWords(fit) : undefined,
    notes: [...notesOn(served, fit), ...againstRecord, ...betterRival(listed(compared), others, aim)],
  });

  const comparison = mapComparison(entries, ({ id }) => id);
  const unplayed = outcomes.flatMap(({ rival, tuned }) => (tuned ? [] : [rival.name]));
  const findings: LatencyFindings = {
    ...{ verdict, objective, goal, period, comparison },
    runs: [...listed(compared), ...others],
    ...mapValues({ prescale: alone, floor, hpa: asItIs, recorded, plain: entries.plain }, (one) =>
      one ? pointOf(one) : undefined,
    ),
    ...{ engine, capacityPerReplica: significant(test.limit.arrived), fit, trace: summariseTrace(requests) },
    ...{ predictor: served.predictor, stages: served.stages, headline: isFloor ? 'floor' : 'prescale' },
    ...{ lead: formatDuration(leadMs), warmup: formatDuration(warmupMs), timezone: sizing.timezone },
    ...{ gpusPerReplica, price, currency },
    configuration: offered({ verdict, comparison }, () => served.configure(changes ?? [])),
    assumptions: [...assumptionsOf(served, unplayed), ...tiersInWords(served.tiers)],
  };
  const start = requests.start + scoredFrom * stepMs;
  const needed = arena.load.subarray(scoredFrom).map((work) => work / test.limit.arrived);
  const played = mapComparison(entries, (entry) => entry.played);
  return {
    findings,
    timeline: { label: served.label, timezone: sizing.timezone, start, stepMs, needed, played, reports },
  };
}

const pointOf = ({ played: { score } }: Entry): Point => ({ replicas: score.replicas, unserved: score.missed });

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
