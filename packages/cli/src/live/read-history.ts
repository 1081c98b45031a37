import { type LatencyLimits, type MetricSource, PrescaleError, systemClock, toPrescaleError } from '@prescale/core';
import { flagError } from '../input-errors.js';
import { SOURCES } from '../plugins/built-in.js';
import { type Choice, createChoice, type Origin } from '../plugins/choices.js';
import type { Feedback } from '../text/feedback.js';
import type { ReadingOptions } from '../trace/options.js';
import type { Reading } from '../trace/reading.js';
import { FLEET_FLAGS, type LiveFlags } from './flags.js';
import { loadReports, loadSignal } from './load-signal.js';
import { askingFor } from './queries.js';
import { spanOf } from './span.js';
import { rangeOf, shortOf, trim } from './trim.js';

/** A demand whose source has a history. */
interface Signals extends Origin {
  readonly demand: MetricSource;
  /** What tells of the replicas, if the demand's own source does not. */
  readonly servers?: MetricSource;
  readonly sides: Readonly<Record<string, MetricSource>>;
  /** The demand's source as it is configured, with its references filled in. */
  readonly choice: Choice;
}

const NOTHING_FOUND = 'Check the query and its labels, and that the server keeps that time (--since, --until)';
export const NO_SERVERS =
  'an objective needs the history of the requests that arrived, with their tokens and latency, and this source has none. ' +
  'Use a preset such as vllm, or a file of requests with --engine';

/** Loads the demand, and then the other signals for the time that it covers. */
export async function readHistory(
  signals: Signals,
  flags: LiveFlags,
  options: ReadingOptions,
  feedback: Feedback,
  limits?: LatencyLimits,
): Promise<Omit<Reading, 'label'>> {
  const { servers = signals.demand, sides, secrets } = signals;
  const demand = options.withTokens ? arrivalsOf(signals.demand, servers) : signals.demand;
  const asked = spanOf(flags, options, systemClock.now());
  const fleet = fleetSources(signals, flags);
  const warn = (message: string): void => feedback.warn(secrets.conceal(message));
  const total = 1 + Object.keys(sides).length + fleet.length;
  let done = 0;

  async function load(source: MetricSource, name: string, range = asked): Promise<Float64Array> {
    const progress = (share = 0): void => feedback.progress?.((done + share) / total);
    const values = await loadSignal(source, name, range, { warn, progress }).catch((thrown: unknown) => {
      const { code, message, path } = toPrescaleError(thrown);
      const isSeveral = source !== demand && path?.[0] === 'aggregate';
      const problem = isSeveral ? 'it gives several series. Aggregate them in the query' : secrets.conceal(message);
      throw new PrescaleError(
        code,
        source === demand ? problem : `${name}: ${problem}`,
        source === demand ? { path } : {},
      );
    });
    done++;
    return values;
  }

  const values = await load(demand, 'the demand');
  const trace = trim({ start: asked.from, stepMs: asked.stepMs, values }, asked, options.gaps, NOTHING_FOUND);
  shortOf(asked, rangeOf(trace)).forEach(warn);

  async function loadEach(sources: readonly Named[]): Promise<Record<string, Float64Array>> {
    const loaded: [string, Float64Array][] = [];
    for (const { key, name, source } of sources) {
      const its = source.history && (await load(source, name, rangeOf(trace)));
      if (its?.some((value) => value >= 0)) loaded.push([key, its]);
      else warn(`${name} has no value in this history, and is left out`);
    }
    return Object.fromEntries(loaded);
  }

  const named = Object.entries(sides).map(([key, source]) => ({ key, name: `the side signal ${key}`, source }));
  const reading = { trace: { ...trace, sides: await loadEach(named) }, recorded: await loadEach(fleet) };
  if (!limits || !servers.serverHistory) return reading;
  const reports = await loadReports(servers, limits, rangeOf(trace), { ...feedback, warn }).catch((thrown: unknown) => {
    if (options.withTokens) throw thrown;
    warn(`what the servers did was not read. ${toPrescaleError(thrown).message}`);
    return [];
  });
  return { ...reading, reports };
}

/** The source of the requests that arrive, which an objective is judged on. */
function arrivalsOf(demand: MetricSource, servers: MetricSource): MetricSource {
  const arrivals = demand.arrivals ?? demand;
  if (arrivals.kind === 'arrivals' && arrivals.history && servers.serverHistory) return arrivals;
  throw flagError(NO_SERVERS);
}

interface Named {
  readonly key: string;
  /** For messages. */
  readonly name: string;
  readonly source: MetricSource;
}

function fleetSources({ choice: { prometheus }, ...origin }: Signals, flags: LiveFlags): Named[] {
  return Object.entries(FLEET_FLAGS).flatMap(([flag, { name }]) => {
    const query = flags[flag as keyof typeof FLEET_FLAGS];
    if (query === undefined) return [];
    if (!prometheus || !query) {
      throw flagError(`${name} must be a query, for a demand that comes from Prometheus`);
    }
    const source = createChoice(SOURCES, askingFor(query, prometheus), [], origin);
    return [{ key: flag.replace('Query', ''), name, source }];
  });
}
