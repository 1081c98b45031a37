import type { LatencyLimits, ServerReport } from '../contracts/servers.js';
import type { MetricSource, Missing } from '../contracts/source.js';
import { type PrescaleError, toPrescaleError } from '../errors.js';
import { type Calls, failure } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';
import { withinRateLimit } from '../frame/retry-wait.js';
import { HISTORY_TIMEOUTS, whyStale } from '../history/read-source.js';
import { retryLoadAt } from '../history/recording.js';
import { jitter } from '../time/back-off.js';
import { DAY_MS } from '../time/duration.js';
import { usableReport } from './usable-report.js';
import type { CapacityWatch } from './watch.js';

/** The servers' present report, or why there is none. A failure is reported, not thrown. */
export async function readReport(
  name: string,
  servers: MetricSource,
  limits: LatencyLimits,
  frame: Frame,
  calls: Calls,
): Promise<{ answer: ServerReport | Missing; error?: PrescaleError }> {
  try {
    const read = () => calls.run((context) => servers.readServers!(limits, context));
    const answer = usableReport(await withinRateLimit(`servers/${name}`, frame, read));
    return { answer: ('time' in answer && whyStale(answer.time, servers, frame)) || answer };
  } catch (thrown) {
    calls.throwIfCancelled();
    const error = toPrescaleError(thrown);
    frame.runtime.emit(failure('source-failed', `Could not read the servers of ${name}`, error, { source: name }));
    return { answer: { missing: error.message }, error };
  }
}

/** Teaches a watch any past reports that it is due. A failure is reported and returned. */
export async function loadReports(
  name: string,
  servers: MetricSource,
  limits: LatencyLimits,
  watch: CapacityWatch,
  { now, runtime }: Frame,
  calls: Calls,
): Promise<PrescaleError | undefined> {
  const range = servers.serverHistory && watch.rangeToLoad(now);
  if (!range || (range.to - range.from > DAY_MS && !(await runtime.takeTurn()))) return undefined;
  try {
    const timeoutMs = HISTORY_TIMEOUTS * runtime.timeoutMs;
    const loading = watch.load(
      await calls.run((context) => servers.serverHistory!(limits, range, context), timeoutMs),
      range,
    );
    while (!loading.next().done) {
      await runtime.clock.pause();
      calls.throwIfCancelled();
    }
    return undefined;
  } catch (thrown) {
    calls.throwIfCancelled();
    const error = toPrescaleError(thrown);
    watch.retryAt = retryLoadAt(now, jitter(runtime.name, now), error.retryAfterMs);
    runtime.emit(failure('history-failed', `Could not load the past reports of ${name}`, error, { source: name }));
    return error;
  }
}
