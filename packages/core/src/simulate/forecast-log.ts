import type { SignalKind } from '../contracts/source.js';
import type { DemandForecast } from '../frame/demand-forecast.js';
import type { Frame } from '../frame/frame.js';

/** What the stages before `size` found at each step of a simulation. None of it depends on the count. */
export class ForecastLog {
  private grid: Pick<DemandForecast, 'horizonsMs' | 'quantiles' | 'predictor'> | undefined;
  /** Step by step, each horizon's quantiles. NaN where there was no forecast. */
  private values = new Float64Array(0);
  private readonly bursts: Float64Array;

  constructor(
    readonly kind: SignalKind,
    private readonly steps: number,
  ) {
    this.bursts = new Float64Array(steps).fill(NaN);
  }

  /** The quantiles that were forecast. Sizing for any other is interpolated, which a live loop would not do. */
  get quantiles(): readonly number[] {
    return this.grid?.quantiles ?? [];
  }

  write(step: number, { forecasts: { demand: forecast }, bursts }: Frame): void {
    this.bursts[step] = bursts.demand?.demand ?? NaN;
    if (!forecast) return;
    const { horizonsMs, quantiles, predictor } = forecast;
    if (!this.grid) this.values = new Float64Array(this.steps * horizonsMs.length * quantiles.length).fill(NaN);
    this.grid ??= { horizonsMs, quantiles, predictor };
    let at = step * horizonsMs.length * quantiles.length;
    for (const row of forecast.values) for (const value of row) this.values[at++] = value;
  }

  /** Makes a reader, which lends the same arrays at every step. */
  reader(): (step: number) => Pick<Frame, 'forecasts' | 'bursts'> {
    const { grid, values, bursts } = this;
    const rows = grid?.horizonsMs.map(() => grid.quantiles.map(() => 0.5)) ?? [];
    const [forecasts, none] = [grid ? { demand: { ...grid, values: rows } } : {}, {}];
    return (step) => {
      let at = step * rows.length * this.quantiles.length;
      const isForecast = values[at]! >= 0;
      for (const row of rows) for (let q = 0; q < row.length; q++) row[q] = values[at++]!;
      const demand = bursts[step]!;
      return {
        forecasts: isForecast ? forecasts : none,
        bursts: demand >= 0 ? { demand: { since: 0, demand } } : none,
      };
    };
  }
}
