import type { Notice } from '../contracts/context.js';
import type { DemandForecast } from '../frame/demand-forecast.js';

export type Fallback = DemandForecast['fallback'];

/** Says that the last value now stands in for a predictor, and why, or that it no longer does. */
export function fallbackNotice(demand: string, predictor: string, fallback: Fallback, detail: string): Notice {
  const data = { demand, predictor };
  const instead = `Forecasting ${demand} by its last value, as ${predictor}`;
  switch (fallback) {
    case undefined:
      return { level: 'info', code: 'predictor-ready', message: `Forecasting ${demand} with ${predictor}`, data };
    case 'warming-up':
      return { level: 'info', code: 'predictor-warming-up', message: `${instead} is warming up: ${detail}`, data };
    case 'failed':
      return { level: 'error', code: 'predictor-failed', message: `${instead} failed: ${detail}`, data };
    case 'inaccurate':
      return { level: 'warning', code: 'predictor-inaccurate', message: `${instead} has been clearly worse`, data };
    case 'ignored':
      return { level: 'info', code: 'predictor-paused', message: `${instead} is not shown an ignored event`, data };
  }
}
