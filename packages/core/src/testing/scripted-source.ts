import { type MetricSource, type Sample, SIGNAL_KINDS, type SignalKind } from '../contracts/source.js';
import { answer } from './answer.js';
import { checkArguments } from './arguments.js';
import { type Script, valuesOf } from './script.js';

/** A source that follows a script. */
export interface ScriptedSource extends MetricSource {
  /** The time of each read, in epoch milliseconds. */
  readonly reads: readonly number[];
  /** Follows another script from the next read on. */
  follow(script: Script | ScriptedAnswers): void;
}

/** One answer for each read, the last of them for ever. `undefined` is missing, and an error is thrown. */
export type ScriptedAnswers = readonly (number | undefined | Error)[];

/**
 * Makes a source of `kind`, by default `arrivals`. Only a scenario has a history, which is its part before the time of
 * the call, so nothing can look ahead.
 */
export function scriptedSource(script: Script | ScriptedAnswers, options: { kind?: SignalKind } = {}): ScriptedSource {
  checkArguments('scriptedSource', options, { kind: { enum: SIGNAL_KINDS } });
  const reads: number[] = [];
  let { valueAt, hasHistory } = interpret(script);

  return {
    kind: options.kind ?? 'arrivals',
    reads,
    follow: (next) => void ({ valueAt, hasHistory } = interpret(next)),
    read: (context) =>
      answer(context, () => {
        reads.push(context.now);
        const value = valueAt(context.now);
        return value === undefined ? { missing: 'a gap in the script' } : { time: context.now, value };
      }),
    history: ({ from, to, stepMs }, context) =>
      answer(context, () => {
        const samples: Sample[] = [];
        for (let time = from; hasHistory && time <= Math.min(to, context.now); time += stepMs) {
          const value = valueAt(time);
          if (value !== undefined) samples.push({ time, value });
        }
        return samples;
      }),
  };
}

function interpret(script: Script | ScriptedAnswers) {
  if (!isList(script)) return { valueAt: valuesOf(script), hasHistory: typeof script === 'object' };
  let next = 0;
  const valueAt = (): number | undefined => {
    const given = script[Math.min(next++, script.length - 1)];
    if (given instanceof Error) throw given;
    return given;
  };
  return { valueAt, hasHistory: false };
}

const isList = (script: Script | ScriptedAnswers): script is ScriptedAnswers => Array.isArray(script);
