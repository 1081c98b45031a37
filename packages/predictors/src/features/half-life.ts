import { MINUTE_MS } from '@prescale/core';

/** The share of a moving average that each step replaces, for a half-life in minutes. */
export const ratePerStep = (stepMs: number, halfLife: number): number => 1 - 0.5 ** (stepMs / MINUTE_MS / halfLife);
