import type { DemandSummary } from '../frame/decision.js';
import { forecastAt } from '../frame/demand-forecast.js';
import type { Frame } from '../frame/frame.js';
import { earlyForSharpRise } from './band.js';

/** What a decision saw of each demand, for it to explain itself by. */
export function summarizeDemands({ demands, forecasts, plan }: Frame, quantile: number): Record<string, DemandSummary> {
  const summaries: Record<string, DemandSummary> = {};
  for (const name in demands) {
    const [observed, grid] = [demands[name]!.value, forecasts[name]];
    if (!grid) {
      summaries[name] = { observed, forecast: undefined, upper: undefined };
      continue;
    }
    const bandAt = (ms: number) => ({ forecast: forecastAt(grid, ms, 0.5), upper: forecastAt(grid, ms, quantile) });
    const { forecast, upper } = bandAt(plan.leadMs);
    const aheadMs = earlyForSharpRise(grid, plan.leadMs);
    summaries[name] =
      aheadMs > plan.leadMs
        ? { observed, forecast, upper, rise: { aheadMs, ...bandAt(aheadMs) } }
        : { observed, forecast, upper };
  }
  for (const name in demands) {
    const { learned } = demands[name]!;
    if (learned) summaries[name] = { ...summaries[name]!, learned };
  }
  return summaries;
}
