import { checkOptions, isPrescaleError, optionError, type Schema, SIGNAL_KINDS, toPrescaleError } from '@prescale/core';
import { requireMethods, whyNotAStage } from '@prescale/core/internal';
import type { Kind } from './catalogs.js';
import type { Plugin } from './choices.js';

const RESULT = ['its result'];

const SHAPES: Record<Kind, (made: unknown) => void> = {
  backends: (made) => requireMethods(RESULT, made, 'a backend', ['observe', 'scaleTo']),
  sources(made) {
    requireMethods(RESULT, made, 'a metric source', ['read']);
    requireField(made, 'kind', { enum: SIGNAL_KINDS });
  },
  predictors(made) {
    requireMethods(RESULT, made, 'a predictor', ['create']);
    requireField(made, 'name', { type: 'string', minLength: 1 });
  },
  stages(made) {
    if (whyNotAStage(made)) throw optionError(RESULT, 'must be a stage: an RxJS operator, such as stage() makes');
  },
  stores: (made) => requireMethods(RESULT, made, 'a state store', ['load', 'save']),
};

/** Somebody else's factory, behind a wall: whatever it throws or returns, the caller gets a plugin or a plain error. */
export function guardFactory(
  kind: Kind,
  create: (options: unknown) => unknown,
  schema: Schema,
): Plugin<unknown>['create'] {
  function guarded(options: unknown): unknown {
    try {
      const made = create(options);
      if (made instanceof Promise) {
        made.catch(() => {});
        throw new Error('its factory must not be async. Connect in the first call of a method');
      }
      requireShape(kind, made);
      return made;
    } catch (thrown) {
      if (isPrescaleError(thrown, 'invalid-options') && thrown.path) throw thrown;
      throw optionError([], `could not be made: ${toPrescaleError(thrown).message.split('\n', 1)[0]}`);
    }
  }
  return Object.assign(guarded, { schema });
}

function requireShape(kind: Kind, made: unknown): void {
  try {
    SHAPES[kind](made);
  } catch (error) {
    // It is no fault of an option, so it must not have the path of one.
    throw new Error(toPrescaleError(error).message, { cause: error });
  }
}

function requireField(made: unknown, key: string, schema: Schema): void {
  const name = `the ${key} of its result`;
  const given = { [name]: (made as Record<string, unknown>)[key] };
  checkOptions({ type: 'object', required: [name], properties: { [name]: schema } }, given);
}
