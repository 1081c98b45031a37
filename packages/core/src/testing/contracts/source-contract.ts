import type { ServerReport } from '../../contracts/servers.js';
import { type MetricSource, type Missing, type Sample, SIGNAL_KINDS, type TimeRange } from '../../contracts/source.js';
import { isPrescaleError } from '../../errors.js';
import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS } from '../../time/duration.js';
import { FAIL_SETTING, failureChecks, type FaultOptions, hangChecks, refusesIfAborted } from './faults.js';
import { type ContractCheck, defineSuite, type Open } from './suite.js';
import { breach, type Call, show, threw, type Trial } from './trial.js';
import { LIMITS, vetReport } from './vet-report.js';

/** What the system behind a source can do, and hooks into it. Each adds checks. */
export interface SourceContractOptions<Rig> extends FaultOptions<Rig> {
  /** True if the system knows when it took a sample. Adds: an old one is not passed off as new. Default false. */
  keepsTimes?: boolean;
  /** True if the source has `history`. Adds: its order, range, gaps and values. Default false. */
  hasHistory?: boolean;
  /**
   * True if the source has `readServers`. The samples are then also the requests a second that reach the servers. Adds:
   * its reports, and those of `serverHistory` if it has that. Default false.
   */
  hasServers?: boolean;
}

const SUITE = {
  plugin: 'source',
  methods: ['read'],
  hooks: ['hang', 'hangAfter'],
  settings: {
    ...FAIL_SETTING,
    keepsTimes: { type: 'boolean' },
    hasHistory: { type: 'boolean' },
    hasServers: { type: 'boolean' },
  },
} as const;

const VALUE = 7;
/** Longer than a store such as Prometheus carries a sample forward. */
const GAP_MS = 15 * MINUTE_MS;
const MISSING = "return { missing: 'why' }: a zero releases capacity, and missing holds it";

/**
 * The checks that every source must pass. For each, `create` makes a source whose system holds `samples`, alone or as
 * `{ source }` with whatever the hooks need. They are whole numbers, oldest first; a system with no past shows the last.
 * With none, the system must have no measurement at all.
 *
 * @example
 * for (const { name, run } of sourceContract((samples) => mySource(fakeOf(samples.at(-1))))) test(name, run);
 */
export function sourceContract<Rig extends MetricSource | { readonly source: MetricSource }>(
  create: (samples: readonly Sample[]) => Rig | Promise<Rig>,
  options: SourceContractOptions<Rig> = {},
): ContractCheck[] {
  const list = defineSuite<MetricSource, Rig, [Sample[]]>(SUITE, create, options);
  const { keepsTimes, hasHistory, hasServers } = options;
  type OpenSource = Open<MetricSource, Rig, [Sample[]]>;

  async function holding(open: OpenSource, samplesAt = (now: number): Sample[] => [{ time: now, value: VALUE }]) {
    const subject = await open(samplesAt(open.now));
    const { plugin: source } = subject;
    if (hasHistory && !source.history) throw breach('The source has no history', 'add it, or leave out hasHistory');
    if (hasServers && !source.readServers)
      throw breach('The source has no readServers', 'add it, or leave out hasServers');
    const range = rangeBefore(open.now);
    const reading: Call<Sample | Missing> = { label: 'read', work: (context) => source.read(context) };
    const loading: Call<Sample[]> = { label: 'history', work: (context) => source.history!(range, context) };
    const reporting: Call<ServerReport | Missing> = {
      label: 'readServers',
      work: (context) => source.readServers!(LIMITS, context),
    };
    const recalling: Call<ServerReport[]> = {
      label: 'serverHistory',
      work: (context) => source.serverHistory!(LIMITS, range, context),
    };
    const calls: Call<unknown>[] = [reading];
    if (hasHistory) calls.push(loading);
    if (hasServers) calls.push(reporting, ...(source.serverHistory ? [recalling] : []));
    return { ...subject, reading, loading, reporting, recalling, calls, read: () => subject.trial.call(reading) };
  }

  return list({
    'says what kind of signal it gives': async (open) => {
      const { kind } = (await holding(open)).plugin;
      if (!SIGNAL_KINDS.includes(kind)) throw breach(`Its kind is ${show(kind)}`, `use ${SIGNAL_KINDS.join(', ')}`);
    },

    'reads the present value, with its time': async (open) => {
      const { plugin, read } = await holding(open);
      const sample = (await read()) as Partial<Sample> | undefined;
      const seen = `With ${VALUE} in the system at ${open.now}, read gave ${show(sample)}`;
      if (sample?.value !== VALUE) throw breach(seen, 'return { time, value }, with the value as a number');
      if (typeof sample.time === 'number' && Math.abs(sample.time - open.now) <= maxAgeOf(plugin)) return;
      throw breach(seen, 'give as time when it was measured, in epoch milliseconds, or else context.now');
    },

    'reads a true zero as zero': async (open) => {
      const sample = await (await holding(open, (time) => [{ time, value: 0 }])).read();
      if ((sample as Partial<Sample> | undefined)?.value === 0) return;
      throw breach(`With 0 in the system, read gave ${show(sample)}`, 'return it, or idle replicas never go');
    },

    'reads no measurement as missing, never as zero': async (open) => {
      const { trial, reading } = await holding(open, () => []);
      await requireMissing(trial, reading);
    },

    'does nothing once it is aborted': async (open) => {
      const { trial, calls } = await holding(open);
      for (const call of calls) await refusesIfAborted(trial, call);
    },

    'does not pass an old sample off as new':
      keepsTimes &&
      (async (open) => {
        const { plugin, read } = await holding(open, (now) => [{ time: now - DAY_MS, value: VALUE }]);
        const sample = await read();
        if (isMissing(sample) || sample?.time <= open.now - Math.min(maxAgeOf(plugin), DAY_MS - MINUTE_MS)) return;
        const seen = `At ${open.now}, with only a sample of a day before, read gave ${show(sample)}`;
        throw breach(seen, "give the sample's own time, not the present, so that the loop can tell when it is stale");
      }),

    'gives its history in order, within the range, and with gaps left out':
      hasHistory &&
      (async (open) => {
        const { trial, loading } = await holding(open, pastOf);
        vetHistory('history', await trial.call(loading), pastOf(open.now), rangeBefore(open.now));
      }),

    'reports what the servers are doing, in requests a second and milliseconds':
      hasServers &&
      (async (open) => {
        const { plugin, trial, reporting } = await holding(open);
        const report = (await trial.call(reporting)) as ServerReport;
        const seen = `With ${VALUE} requests a second arriving at ${open.now}, readServers gave ${show(report)}`;
        vetReport(report, seen);
        if (Math.round(report.arrived) !== VALUE)
          throw breach(seen, 'give as arrived the requests a second, summed over the replicas');
        if (Math.abs(report.time - open.now) <= maxAgeOf(plugin)) return;
        throw breach(seen, 'give as time when it was measured, in epoch milliseconds, or else context.now');
      }),

    'reports unmeasured servers as missing':
      hasServers &&
      (async (open) => {
        const { trial, reporting } = await holding(open, () => []);
        await requireMissing(trial, reporting);
      }),

    'gives any past reports in order, within the range, and with gaps left out':
      hasServers &&
      (async (open) => {
        const { plugin, trial, recalling } = await holding(open, pastOf);
        if (!plugin.serverHistory) return;
        const reports = await trial.call(recalling);
        if (!Array.isArray(reports)) throw breach(`serverHistory gave ${show(reports)}`, 'return an array');
        for (const report of reports) {
          const seen = `serverHistory gave ${show(report)}`;
          vetReport(report, seen);
          if (report.replicas === undefined)
            throw breach(seen, 'give replicas: the backend knows only the present count');
        }
        const arrivals = reports.map(({ time, arrived }) => ({ time, value: Math.round(arrived) }));
        vetHistory('The arrivals of serverHistory', arrivals, pastOf(open.now), rangeBefore(open.now));
      }),

    ...hangChecks(options, (open: OpenSource) => holding(open)),

    ...failureChecks(options, async (open: OpenSource, failing) => {
      const subject = await holding(open);
      await failing(subject, ...subject.calls);
    }),
  });
}

const isMissing = (answer: unknown): answer is Missing => typeof (answer as Missing)?.missing === 'string';

async function requireMissing(trial: Trial, call: Call<unknown>): Promise<void> {
  const result = await trial.attempt(call);
  const asked = `With no measurement, ${call.label}`;
  if (result.failed && !isPrescaleError(result.error)) throw threw(asked, result.error, MISSING);
  if (!result.failed && !isMissing(result.value)) throw breach(`${asked} gave ${show(result.value)}`, MISSING);
}

const maxAgeOf = ({ maxAgeMs = 2 * MINUTE_MS }: MetricSource): number => maxAgeMs;

function rangeBefore(now: number): TimeRange {
  const to = Math.floor(now / MINUTE_MS) * MINUTE_MS - 5 * MINUTE_MS;
  return { from: to - HOUR_MS, to, stepMs: MINUTE_MS };
}

/** A different value each minute, from before the range until after it, with a gap in its middle. */
function pastOf(now: number): Sample[] {
  const { from, stepMs } = rangeBefore(now);
  const samples = Array.from({ length: 71 }, (_, i) => ({ time: from + (i - 5) * stepMs, value: i + 1 }));
  return samples.filter(({ time }) => Math.abs(time - from - HOUR_MS / 2) > GAP_MS);
}

function vetHistory(name: string, given: readonly Sample[], held: readonly Sample[], range: TimeRange): void {
  const { from, to, stepMs } = range;
  const asked = `${name}(${show(range)})`;
  if (!(given instanceof Object && 'length' in given)) throw breach(`${asked} gave ${show(given)}`, 'return an array');
  const heldAt = (time: number) => held.findLast((sample) => sample.time <= time)!;
  for (const [i, sample] of given.entries()) {
    const seen = `${asked} gave ${show(sample)}`;
    if (!(sample?.time >= from && sample.time < to + stepMs)) {
      throw breach(seen, 'keep to the times from range.from up to range.to, in epoch milliseconds');
    }
    if (i > 0 && sample.time <= given[i - 1]!.time) {
      throw breach(`${seen} after ${show(given[i - 1])}`, 'sort it oldest first, with each time once');
    }
    const { time, value } = heldAt(sample.time);
    const ageMs = sample.time - time;
    if (ageMs > GAP_MS || (ageMs >= stepMs && sample.value !== value)) {
      throw breach(
        `${seen}, ${formatDuration(ageMs)} into a gap`,
        'leave gaps out: a model would learn what fills them',
      );
    }
    if (sample.value !== value) throw breach(`${seen}, where the system has ${value}`, 'give each time its own value');
  }
  const lacks = held.find(
    ({ time }) => time >= from && time <= to && !given.some((one) => heldAt(one.time).time === time),
  );
  if (lacks) throw breach(`${asked} lacks ${show(lacks)}`, 'give every step, range.from and range.to included');
}
