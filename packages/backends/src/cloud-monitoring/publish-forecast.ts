import { forecastAt, type Frame, HOUR_MS, SECOND_MS, stage, type Stage, toPrescaleError } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import { createMonitoring, filterOf } from './api.js';
import { checkPublishOptions, DEFAULT_METRIC, DEFAULT_QUANTILE } from './publish-options.js';
import { type PublishForecastOptions, publishSchema } from './publish-options.js';

// The API refuses points of one series that are closer than this.
const LEAST_GAP_MS = 5 * SECOND_MS;
const LONGEST_WRITE_MS = 10 * SECOND_MS;
// As in the loop, so that one absurd Retry-After does not end the publishing.
const LONGEST_WAIT_MS = HOUR_MS;

/**
 * A stage, for after `size`, that writes each demand's forecast for one lead ahead and the wanted count as custom
 * metrics. It writes in the background, so it never fails or delays a tick; a failure is a `publish-failed` notice.
 * It writes only in `active` mode, and nothing while a demand is missing or there is no forecast. Make one per loop.
 *
 * It writes two gauges under the option `metric`:
 *
 * - `/forecast` has a series for each `demand` label. It is the last value while that stands in for the predictor. The
 *   loop forecasts quantiles from 0.5 to its `releaseQuantile`, or 0.95 if that is higher, and for a `quantile` outside
 *   that range the nearest is published.
 * - `/wanted_replicas` is the highest order in the plan within the lead, before limits. After `graduate`, it is the
 *   decision's `wanted`.
 *
 * Writes run one at a time, at least 5 s apart and for at most 10 s. One that fails is not repeated, and does not
 * change the exit code of `run --once`. A `Retry-After` is obeyed for up to an hour. A write that has begun is not
 * cancelled when the loop stops or its mode changes.
 *
 * If only an HPA should scale, use `createLoop` with a pipeline that has no `actuate`.
 *
 * @example
 * createAutoscaler({ ...options, stages: [publishForecast({ project: 'my-project', labels: { loop: 'chat' } })] });
 */
export function publishForecast(options: PublishForecastOptions): Stage {
  checkPublishOptions(options);
  const { project, metric = DEFAULT_METRIC, labels = {}, quantile = DEFAULT_QUANTILE } = options;
  const resource = {
    type: options.resource?.type ?? 'global',
    labels: { project_id: project, ...options.resource?.labels },
  };
  const monitoring = createMonitoring(options);
  const warnBounded = standingWarning('publish-quantile-bounded');
  let isWriting = false;
  let [triedAt, waitMs] = [-Infinity, 0];
  let reported: string | undefined;

  function seriesOf({ now, plan, forecasts, decision }: Frame) {
    if (!plan.complete || Object.keys(forecasts).length === 0) return [];
    const interval = { endTime: new Date(now).toISOString() };
    const gauge = (name: string, doubleValue: number, more?: Record<string, string>) => ({
      metric: { type: `${metric}/${name}`, labels: { ...labels, ...more } },
      resource,
      points: [{ interval, value: { doubleValue } }],
    });
    const orders = plan.points.filter(({ aheadMs }) => aheadMs <= plan.leadMs).map(({ order }) => order);
    const series = [
      ...Object.entries(forecasts).map(([demand, forecast]) =>
        gauge('forecast', forecastAt(forecast, plan.leadMs, quantile), { demand }),
      ),
      gauge('wanted_replicas', decision?.wanted ?? Math.max(...orders)),
    ];
    return series.every(({ points }) => Number.isFinite(points[0]!.value.doubleValue)) ? series : [];
  }

  async function publish(frame: Frame) {
    const { now, runtime } = frame;
    isWriting = true;
    try {
      const series = seriesOf(frame);
      if (series.length === 0) return;
      // Counted from the attempt, and never replayed: part of a refused batch may have been stored.
      [triedAt, waitMs] = [now, LEAST_GAP_MS];
      const signal = AbortSignal.timeout(Math.ceil(Math.min(runtime.timeoutMs, LONGEST_WRITE_MS)));
      const context = { now, signal, emit: runtime.emit };
      warnBounded(beyondForecast(quantile, frame), context);
      await monitoring.write(series, context);
      if (reported)
        runtime.emit({ level: 'info', code: 'publish-resumed', message: 'The forecast is published again' });
      reported = undefined;
    } catch (thrown) {
      const { code, message, retryAfterMs = 0 } = toPrescaleError(thrown);
      [triedAt, waitMs] = [now, Math.min(LONGEST_WAIT_MS, Math.max(LEAST_GAP_MS, retryAfterMs))];
      if (code === reported) return;
      reported = code;
      const words = `Could not publish the forecast: ${message}`;
      runtime.emit({ level: 'warning', code: 'publish-failed', message: words, data: { error: code } });
    } finally {
      isWriting = false;
    }
  }

  // What it remembers is about this process's requests, so none of it goes into snapshots.
  return stage(`prescale/publish-forecast ${project} ${filterOf(metric, labels)}`, null, (state, frame) => {
    // A clock that was set back ends the wait, rather than drawing it out.
    const isDue = frame.now < triedAt || frame.now >= triedAt + waitMs;
    if (!isWriting && isDue && frame.runtime.mode() === 'active') {
      // Only the host's own `emit` can still throw, and then there is no one left to tell.
      publish(frame).catch(() => {});
    }
    return { state, frame };
  });
}

/** The JSON Schema of the options, without `credentials`. */
publishForecast.schema = publishSchema;

function beyondForecast(quantile: number, { forecasts }: Frame): string | undefined {
  const known = Object.values(forecasts).flatMap(({ quantiles }) => quantiles);
  const [least, most] = [Math.min(...known), Math.max(...known)];
  if (quantile >= least && quantile <= most) return undefined;
  return (
    `The loop forecasts the quantiles from ${least} to ${most}, so the nearest is published in place of ${quantile}. ` +
    "Choose one in that range, whose top is raised by the loop's releaseQuantile"
  );
}
