import type { ServerReport } from '../../contracts/servers.js';
import type { MetricSource, Missing, Sample, TimeRange } from '../../contracts/source.js';
import type { Trace } from '../trace.js';

/** Requests that are running or waiting. */
export const concurrencyOf = ({ running = 0, waiting = 0 }: ServerReport): number => running + waiting;

const GAP: Missing = { missing: 'a gap in the trace' };

/** What can be measured of the servers. `reports` grows as the steps are played, so each source knows only the past. */
export function servingSources(
  { start, stepMs }: Pick<Trace, 'start' | 'stepMs'>,
  reports: readonly (ServerReport | undefined)[],
): Record<'arrivals' | 'concurrency', MetricSource> {
  const reportAt = (time: number): ServerReport | undefined => reports[Math.floor((time - start) / stepMs)];
  const past = (range: TimeRange): ServerReport[] => {
    const found: ServerReport[] = [];
    const skipped = Math.max(0, Math.ceil((start - range.from) / range.stepMs));
    for (let time = range.from + skipped * range.stepMs; time <= range.to; time += range.stepMs) {
      const report = reportAt(time);
      if (report) found.push({ ...report, time });
    }
    return found;
  };
  const reading = (valueOf: (report: ServerReport) => number): Pick<MetricSource, 'read' | 'history'> => {
    const sampleOf = (report: ServerReport): Sample => ({ time: report.time, value: valueOf(report) });
    return {
      read({ now }) {
        const report = reportAt(now);
        return Promise.resolve(report ? sampleOf(report) : GAP);
      },
      history: (range) => Promise.resolve(past(range).map(sampleOf)),
    };
  };
  return {
    arrivals: {
      kind: 'arrivals',
      ...reading(({ arrived }) => arrived),
      readServers: (_, { now }) => Promise.resolve(reportAt(now) ?? GAP),
      serverHistory: (_, range) => Promise.resolve(past(range)),
    },
    concurrency: { kind: 'concurrency', ...reading(concurrencyOf) },
  };
}
