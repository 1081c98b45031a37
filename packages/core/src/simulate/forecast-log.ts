import type { SignalKind } from '../contracts/source.js';
import type { DemandForecast } from '../frame/demand-forecast.js';
import type { Doubt } from '../frame/doubt.js';
import type { Frame } from '../frame/frame.js';

/** What the stages before `size` found at each step of a simulation. None of it depends on the count. */
export interface ForecastLog {
  /** What the trace measures. */
  readonly kind: SignalKind;
  /** The quantiles that were forecast. Sizing for any other is interpolated, which a live loop would not do. */
  readonly quantiles: readonly number[];
  /** @internal Makes a function that gives what was found at a step. Its arrays are only lent, until its next call. */
  reader(): (step: number) => Pick<Frame, 'forecasts' | 'bursts'> & {
    /** Why the step's sample was not simply believed. */
    doubt?: Doubt;
  };
}

/** Makes a function that gives why the sample of a step was not simply believed, if it was not. */
export function doubtsIn(log: ForecastLog): (step: number) => Doubt | undefined {
  const read = log.reader();
  return (step) => read(step).doubt;
}

type Grid = Pick<DemandForecast, 'horizonsMs' | 'quantiles' | 'predictor'>;

/** Keeps the forecasts in one array, as an object for each would take many times the memory. */
export class ForecastRecorder implements ForecastLog {
  private grid: Grid | undefined;
  /** Step by step, each horizon's quantiles. NaN where there was no forecast on that grid. */
  private values = new Float64Array(0);
  /** Near the edge of a calendar event, a forecast has horizons of its own. */
  private readonly offGrid = new Map<number, DemandForecast>();
  private readonly bursts: Float64Array;
  private readonly doubts = new Map<number, Doubt>();

  constructor(
    readonly kind: SignalKind,
    private readonly steps: number,
  ) {
    this.bursts = new Float64Array(steps).fill(NaN);
  }

  get quantiles(): readonly number[] {
    return this.grid?.quantiles ?? [];
  }

  write(step: number, { forecasts: { demand: forecast }, bursts, demands }: Frame): void {
    if (demands.demand?.doubt) this.doubts.set(step, demands.demand.doubt);
    this.bursts[step] = bursts.demand?.demand ?? NaN;
    if (!forecast) return;
    const { horizonsMs, quantiles, predictor, values } = forecast;
    if (!this.grid) this.values = new Float64Array(this.steps * horizonsMs.length * quantiles.length).fill(NaN);
    this.grid ??= { horizonsMs, quantiles, predictor };
    if (!areEqual(horizonsMs, this.grid.horizonsMs)) {
      this.offGrid.set(step, { ...this.grid, horizonsMs, values });
      return;
    }
    let at = step * horizonsMs.length * quantiles.length;
    for (const row of values) for (const value of row) this.values[at++] = value;
  }

  reader(): ReturnType<ForecastLog['reader']> {
    const { grid, values, offGrid, bursts, doubts } = this;
    const rows = grid?.horizonsMs.map(() => grid.quantiles.map(() => 0.5)) ?? [];
    const [forecasts, none] = [grid ? { demand: { ...grid, values: rows } } : {}, {}];
    return (step) => {
      let at = step * rows.length * this.quantiles.length;
      const isOnGrid = values[at]! >= 0;
      for (const row of rows) for (let q = 0; q < row.length; q++) row[q] = values[at++]!;
      const demand = bursts[step]!;
      return {
        forecasts: isOnGrid ? forecasts : offGrid.has(step) ? { demand: offGrid.get(step)! } : none,
        bursts: demand >= 0 ? { demand: { since: 0, demand } } : none,
        doubt: doubts.get(step),
      };
    };
  }
}

const areEqual = (a: readonly number[], b: readonly number[]): boolean =>
  a === b || (a.length === b.length && a.every((value, i) => value === b[i]));
