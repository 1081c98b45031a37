import type { Schema } from '../../options/schema.js';
import { HOUR_MS } from '../../time/duration.js';

/** Speculative decoding: each step checks some guessed tokens, and keeps them up to the first that is wrong. */
export interface Speculation {
  /** The tokens guessed for each request in a step. Each costs `outputTokenMs`, right or wrong. */
  readonly draftTokens: number;
  /** The chance that a guess is right, from 0 to 1. */
  readonly acceptance: number;
  /** How far that chance drifts either way, in a cycle of five hours. Default 0. */
  readonly swing?: number;
}

/** One replica of a model server that batches continuously. A step of its batch takes the sum of the four times. */
export interface Engine {
  /** What every step takes, in milliseconds. */
  readonly stepMs: number;
  /** What each prompt token that the step computes adds, in milliseconds. */
  readonly promptTokenMs: number;
  /** What each token that the step decodes adds, in milliseconds. */
  readonly outputTokenMs: number;
  /** What each token of context that the step reads adds, in milliseconds. */
  readonly contextTokenMs: number;
  /** The most requests that run at once. */
  readonly batch: number;
  /** The size of the KV cache, in tokens. */
  readonly cacheTokens: number;
  /** The most prompt tokens computed in a step. A longer prompt is cut into chunks. Default 8192. */
  readonly chunkTokens?: number;
  /** Default: one token a step. */
  readonly speculation?: Speculation;
  /** The replicas take these speeds in turn, where 0.5 is half as fast, and equal shares of the requests. Default `[1]`. */
  readonly speeds?: readonly number[];
  /** In split serving, `prefill` stops at the first token, and `decode` starts from it. Default: it does both. */
  readonly role?: 'prefill' | 'decode';
  /** With `false`, as for speech or images, it reports only whole answers, and no tokens. Default `true`. */
  readonly streams?: boolean;
}

/** A change of the engine, on every replica at once. */
export interface Release {
  /** When, in epoch milliseconds. */
  readonly at: number;
  /** The figures that change. */
  readonly engine: Partial<Omit<Engine, 'role' | 'streams'>>;
}

const time = (description: string): Schema => ({ type: 'number', minimum: 0, maximum: HOUR_MS, description });
const share = (description: string): Schema => ({ type: 'number', minimum: 0, maximum: 1, description });

const figures: Record<string, Schema> = {
  stepMs: { type: 'number', exclusiveMinimum: 0, maximum: HOUR_MS, description: 'What every step takes, in ms' },
  promptTokenMs: time('What each prompt token computed adds to a step, in ms'),
  outputTokenMs: time('What each token decoded adds to a step, in ms'),
  contextTokenMs: time('What each token of context read adds to a step, in ms'),
  batch: { type: 'integer', minimum: 1, maximum: 10_000, description: 'The most requests that run at once' },
  cacheTokens: { type: 'number', minimum: 2, description: 'The size of the KV cache, in tokens' },
  chunkTokens: { type: 'integer', minimum: 16, description: 'The most prompt tokens computed in a step. Default 8192' },
  speculation: {
    type: 'object',
    description: 'Speculative decoding. Default: one token a step',
    additionalProperties: false,
    required: ['draftTokens', 'acceptance'],
    properties: {
      draftTokens: { type: 'integer', minimum: 1, maximum: 64, description: 'The tokens guessed in a step' },
      acceptance: share('The chance that a guess is right'),
      swing: share('How far that chance drifts either way. Default 0'),
    },
  },
  speeds: {
    type: 'array',
    minItems: 1,
    items: { type: 'number', minimum: 0.01, maximum: 100 },
    description: 'The speeds that the replicas take in turn. Default [1]',
  },
};

/** The JSON Schema of an `Engine`. */
export const engineSchema: Schema = {
  type: 'object',
  description: 'One replica of a model server that batches continuously',
  additionalProperties: false,
  required: ['stepMs', 'promptTokenMs', 'outputTokenMs', 'contextTokenMs', 'batch', 'cacheTokens'],
  properties: {
    ...figures,
    role: { enum: ['prefill', 'decode'], description: 'Its half of split serving. Default: it does both' },
    streams: { type: 'boolean', description: 'Whether it sends tokens as they are made. Default true' },
  },
};

export const changeSchema: Schema = { type: 'object', additionalProperties: false, properties: figures };

export const releasesSchema: Schema = {
  type: 'array',
  items: {
    type: 'object',
    additionalProperties: false,
    required: ['at', 'engine'],
    properties: { at: { type: 'number' }, engine: changeSchema },
  },
};

/** What a replica needs of its engine, at one time and one speed. */
export interface Pace extends Required<Omit<Engine, 'speculation' | 'speeds' | 'role' | 'streams'>> {
  /** The tokens that a decoding request gains in a step, on average. */
  readonly gain: number;
}

/** It does not divide a day, so no daily pattern gives it away. */
const SWING_PERIOD_MS = 5 * HOUR_MS;

export function engineAt(first: Engine, releases: readonly Release[], time: number): Engine {
  const made = releases.filter(({ at }) => at <= time).sort((a, b) => a.at - b.at);
  const changes = made.flatMap(({ engine }) => Object.entries(engine)).filter(([, figure]) => figure !== undefined);
  return { ...first, ...Object.fromEntries(changes) };
}

export function paceOf(engine: Engine, speed: number, time: number): Pace {
  const { draftTokens = 0, acceptance = 0, swing = 0 } = engine.speculation ?? {};
  const chance = Math.min(1, Math.max(0, acceptance + swing * Math.sin((2 * Math.PI * time) / SWING_PERIOD_MS)));
  let gain = 1;
  for (let guess = 1; guess <= draftTokens; guess++) gain += chance ** guess;
  return {
    stepMs: engine.stepMs / speed,
    promptTokenMs: engine.promptTokenMs / speed,
    outputTokenMs: (engine.outputTokenMs * (1 + draftTokens)) / speed,
    contextTokenMs: engine.contextTokenMs / speed,
    batch: engine.batch,
    cacheTokens: engine.cacheTokens,
    chunkTokens: engine.chunkTokens ?? 8192,
    gain,
  };
}
