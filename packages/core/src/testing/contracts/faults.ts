import { type ErrorCode, isPrescaleError, toPrescaleError } from '../../errors.js';
import { aborted } from '../../frame/calls.js';
import { requireFunction } from '../../options/require-methods.js';
import type { Schema } from '../../options/schema.js';
import { systemClock } from '../../time/clock.js';
import type { Checks, ContractOptions, Subject } from './suite.js';
import { breach, type Call, show, type Trial } from './trial.js';

/** Hooks that make the system behind a plugin misbehave. */
export interface FaultOptions<Rig> extends ContractOptions<Rig> {
  /** Makes the system take requests and answer none. Adds: a call under way gives up when it is aborted. */
  hang?: (rig: Rig) => unknown;
  /**
   * Makes the system answer only its next `answered` requests, each time that it is called. Adds: a call of several
   * requests gives up at its later ones too.
   */
  hangAfter?: (rig: Rig, answered: number) => unknown;
  /** By error code, makes the system refuse for that reason from now on. Each adds: the plugin reports that code. */
  fail?: Readonly<Partial<Record<ErrorCode, (rig: Rig) => unknown>>>;
}

export const FAIL_SETTING: Readonly<Record<string, Schema>> = { fail: { type: 'object' } };

const PASS_SIGNAL = 'pass context.signal to every request, as in fetch(url, { signal })';
/** Long enough for a request to have left. */
const UNDER_WAY_MS = 30;
/** Of one call, how many requests are made to hang in turn. */
const MOST_REQUESTS = 4;

export async function refusesIfAborted(trial: Trial, call: Call<unknown>): Promise<void> {
  const fix = `${PASS_SIGNAL}, or begin with signal.throwIfAborted()`;
  const { failed } = await trial.attempt({ ...call, ifStuck: fix }, AbortSignal.abort(aborted()));
  if (!failed) throw breach(`${call.label} went ahead though its signal was aborted`, fix);
}

/** The checks of `hang` and `hangAfter`. `prepare` makes the plugin, and lists the calls to try. */
export function hangChecks<Given, Rig>(
  { hang, hangAfter }: FaultOptions<Rig>,
  prepare: (given: Given) => Promise<Omit<Subject<unknown, Rig>, 'plugin'> & { calls: readonly Call<unknown>[] }>,
): Checks<Given> {
  return {
    'gives up a call that is aborted under way':
      hang &&
      (async (given) => {
        const { trial, hook, calls } = await prepare(given);
        await hook('hang', hang);
        for (const call of calls) await givesUpIfAborted(trial, call);
      }),

    'gives up at a later request of a call too':
      hangAfter &&
      (async (given) => {
        const { trial, hook, calls } = await prepare(given);
        for (const call of calls) {
          for (let answered = 1; answered < MOST_REQUESTS; answered++) {
            await hook('hangAfter', (rig) => hangAfter(rig, answered));
            const label = `${call.label}, whose signal was aborted at its request number ${answered + 1}`;
            const { wasUnderWay } = await abortUnderWay(trial, { ...call, label }, (answered + 1) * UNDER_WAY_MS);
            if (!wasUnderWay) break;
          }
        }
      }),
  };
}

async function givesUpIfAborted(trial: Trial, call: Call<unknown>): Promise<void> {
  const label = `${call.label}, whose signal was aborted`;
  const { result, wasUnderWay } = await abortUnderWay(trial, { ...call, label }, UNDER_WAY_MS);
  if (!wasUnderWay) {
    throw breach(`${call.label} ended while the system was to hang`, 'make hang leave every request unanswered');
  }
  if (!result.failed) throw breach(`${label}, gave ${show(result.value)}`, 'let the abort reject the call');
}

async function abortUnderWay(trial: Trial, call: Call<unknown>, afterMs: number) {
  const controller = new AbortController();
  const cancel = systemClock.after(afterMs, () => controller.abort(aborted()));
  const result = await trial.attempt({ ...call, ifStuck: PASS_SIGNAL }, controller.signal).finally(cancel);
  return { result, wasUnderWay: controller.signal.aborted };
}

/** A check for each code of `fail`. It gets a function that starts the failure, and requires it of a call. */
export function failureChecks<Given, Rig>(
  { fail = {} }: FaultOptions<Rig>,
  check: (
    given: Given,
    failing: (subject: Subject<unknown, Rig>, ...calls: Call<unknown>[]) => Promise<void>,
  ) => Promise<void>,
): Checks<Given> {
  const entries = Object.entries(fail).map(([code, start]) => {
    requireFunction(['fail', code], start);
    const failing = async ({ trial, hook }: Subject<unknown, Rig>, ...calls: Call<unknown>[]): Promise<void> => {
      await hook(`fail.${code}`, start);
      for (const call of calls) await failsWith(code as ErrorCode, trial, call);
    };
    return [`reports a refusal as ${code}`, (given: Given) => check(given, failing)] as const;
  });
  return Object.fromEntries(entries);
}

async function failsWith(code: ErrorCode, trial: Trial, call: Call<unknown>): Promise<void> {
  const fix = `throw new PrescaleError('${code}', message), as the code decides whether and when to try again`;
  const result = await trial.attempt({ ...call, ifStuck: `${fix}. Leave retries to the loop` });
  if (!result.failed) throw breach(`${call.label} gave ${show(result.value)} though the system refused`, fix);
  const { error } = result;
  if (isPrescaleError(error, code)) return;
  const has = isPrescaleError(error) ? `the code ${error.code}` : 'no code';
  throw breach(`${call.label} failed with ${has}: ${toPrescaleError(error).message}`, fix, error);
}
