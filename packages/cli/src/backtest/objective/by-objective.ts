import { formatDuration, type Frame, type LoopEvent } from '@prescale/core';
import { limitsOf, resolveSizing } from '@prescale/core/internal';
import { simulateServing } from '@prescale/core/simulate';
import { defaultWarmup } from '../../findings/period.js';
import { Reasons } from '../../findings/reasons.js';
import { compareRuns } from '../../latency/compare-runs.js';
import { CONCURRENCY } from '../../latency/hpa/signals.js';
import { todaysServingHpa } from '../../latency/hpa/todays-serving-hpa.js';
import { requireTokens, settleWorld } from '../../latency/settle-world.js';
import { createArena, type Setup } from '../../latency/world/arena.js';
import { levelAt } from '../../latency/world/load-test.js';
import { toReadingOptions } from '../../trace/options.js';
import { configurationFor, type Draft } from '../configuration.js';
import { decisionsCsv, timelineCsv } from '../decisions-file.js';
import { replayFlags } from '../replay-flags.js';
import { settlePolicy, type Task, type TaskResult, titleOf } from '../task.js';
import { usableWarmup, watchLoop } from '../watch-loop.js';
import { asLoad } from './as-load.js';
import { readEngine } from './engine-flag.js';
import { formatLatencySummary } from './summary.js';

/** A backtest of requests against a latency objective, in a world that is fitted to the history or given. */
export async function byObjective({ input, settings, plugins, flags, during }: Task): Promise<TaskResult> {
  const { sizing, gpusPerReplica, price, tiers, currency } = settings;
  const objective = settings.objective!;
  const { predictor, name, lackedSides } = plugins.predictor;
  const feedback = during('Reading');
  const { warn } = feedback;
  const options = { ...toReadingOptions({ ...flags, timezone: sizing.timezone }), withTokens: true };
  const given = await readEngine(settings.engine, input.source !== undefined);
  const { policy, found } = await settlePolicy(settings, warn);

  const reading = await input.read(options, feedback, limitsOf(objective));
  requireTokens(reading, objective);
  const { history, patienceMs, ...world } = settleWorld(reading, given);
  const { trace } = world;
  lackedSides(trace.sides, 'the trace').forEach(warn);

  const watch = watchLoop(trace, name, during('Playing prescale'));
  // The verdict tells of a missed goal, queues and gaps are ordinary, and a file has no histograms of its own.
  const untold = ['goal-missed', 'queue-building', 'servers-missing', ...(history ? [] : ['buckets-coarse'])];
  const { seen, note } = createNotes(trace.values.length);
  const reasons = new Reasons(trace.values.length);
  const { setup, prescale } = await simulateServing({
    ...{ ...policy, ...world, objective, predictor, stages: plugins.stages?.create() },
    // Only the last week of a longer history is scored, as the engine is fitted to that.
    warmup: usableWarmup(trace, settings.warmup ?? defaultWarmup(trace, 1), warn),
    patience: patienceMs === undefined ? undefined : formatDuration(Math.ceil(patienceMs)),
    onFrame(frame, step) {
      watch.onFrame(frame, step);
      note(frame, step);
      if (frame.decision) reasons.note(frame, step);
    },
    onEvent: (event: LoopEvent) => void (untold.includes(event.code) || watch.onEvent(event)),
  });
  watch.finish();

  const arena = createArena(setup as Setup, resolveSizing(policy).goal!);
  const valueAt = (share: number): number => levelAt(arena.test, share).running;
  const clues = { given: settings.hpa, sizing, found, reports: history?.reports, signal: CONCURRENCY, valueAt };
  const hpa = todaysServingHpa(clues, arena, warn);
  let draft: Draft = {
    changes: [],
    ...{ written: input.written, plugins, settings, policy, sizedBy: { objective }, sides: trace.sides },
    hpa: { id: settings.hpa.id, scaleTarget: found?.scaleTarget },
    peak: prescale.desired.subarray(arena.scoredFrom).reduce((a, b) => Math.max(a, b)),
  };
  const { findings, timeline } = await compareRuns(
    {
      ...{
        arena,
        prescale,
        policy,
        predictor: name,
        stages: plugins.stages?.names,
        label: titleOf(input, reading.label),
        hpa,
      },
      ...{ isFloor: !settings.alone, history, billed: reading.recorded.replicas, gpusPerReplica },
      ...{ price, tiers, currency },
      flagsWith: replayFlags({ input, flags }, trace),
      configure: (changes) => configurationFor((draft = { ...draft, changes })),
    },
    during('Comparing').progress,
  );

  const missed = prescale.missed.map((count, t) => count / prescale.requests[t]!);
  return {
    ...{ findings, draft, load: asLoad(arena, hpa, timeline.played.today.desired) },
    summary: () => formatLatencySummary(findings),
    report: async () => (await import('../../report/render-report.js')).renderLatencyReport(findings, timeline),
    decisions: () => decisionsCsv(trace, { ...prescale, ...seen }, { capacity: seen.capacity, missed }),
    timeline() {
      const [{ scoredFrom }, { start, played }] = [arena, timeline];
      const why = reasons.explain(prescale.desired, played.ours.desired, scoredFrom);
      const scored = { ...trace, start, values: trace.values.subarray(scoredFrom) };
      return timelineCsv({ trace: scored, scoredFrom: 0, ...played, ...why });
    },
  };
}

interface Seen extends Record<'forecast' | 'upper' | 'capacity', Float64Array> {
  readonly burst: Uint8Array;
}

/** What prescale foresaw and had learned at each step. */
function createNotes(steps: number): { seen: Seen; note: (frame: Frame, step: number) => void } {
  const column = (): Float64Array => new Float64Array(steps);
  const seen = { forecast: column(), upper: column(), capacity: column(), burst: new Uint8Array(steps) };
  function note({ decision, plan }: Frame, step: number): void {
    const { forecast = NaN, upper = NaN, learned } = decision?.demands.demand ?? {};
    [seen.forecast[step], seen.upper[step], seen.capacity[step]] = [forecast, upper, learned?.requestsPerSecond ?? NaN];
    seen.burst[step] = plan.burst ? 1 : 0;
  }
  return { seen, note };
}
