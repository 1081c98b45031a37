import {
  type Context,
  type Duration,
  formatDuration,
  type Notice,
  PrescaleError,
  systemClock,
  toPrescaleError,
} from '@prescale/core';
import { loopTimesOf } from '../config/loop-times.js';

/** Whose a part is. One that serves them all has neither name. */
export interface Owner {
  readonly workload?: string;
  readonly pool?: string;
}

/** One part of a configuration, and how to try it. */
export interface Probe extends Owner {
  readonly part: string;
  /** For each call. */
  readonly timeout?: Duration;
  /** Resolves to what it saw, in a few words. */
  readonly run: (prober: Prober) => Promise<string | undefined>;
}

/** What a probe works with. */
export interface Prober {
  /** Resolves to `undefined` if the call fails or takes too long, which is noted as an error. */
  readonly attempt: <T>(call: (context: Context) => Promise<T> | undefined) => Promise<T | undefined>;
  readonly note: (...notices: readonly Notice[]) => void;
}

type Status = 'ok' | 'warning' | 'failed';

export interface Result extends Owner {
  readonly part: string;
  readonly status: Status;
  readonly summary?: string;
  readonly notices: readonly Notice[];
}

const AT_ONCE = 4;
const LEVELS = ['info', 'warning', 'error'];

/** Starts the probes, a few at a time, and gives their results in the same order. None rejects. */
export function runProbes(probes: readonly Probe[]): Promise<Result>[] {
  const waiting: (() => void)[] = [];
  return probes.map(async (probe, i) => {
    if (i >= AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve));
    return runProbe(probe).finally(() => waiting.shift()?.());
  });
}

async function runProbe({ run, timeout, ...what }: Probe): Promise<Result> {
  const noted: Notice[] = [];
  const note = (...notices: readonly Notice[]): void => void noted.push(...notices);
  function fail(thrown: unknown): undefined {
    const { code, message } = toPrescaleError(thrown);
    note({ level: 'error', code, message });
  }
  const attempt: Prober['attempt'] = (call) => within(loopTimesOf({ timeout }).timeoutMs, call, note).catch(fail);

  const summary = await run({ attempt, note }).catch(fail);
  const notices = noted.filter((one, i) => !noted.some((other, j) => i !== j && covers(other, one, j < i)));
  const has = (level: Notice['level']): boolean => notices.some((notice) => notice.level === level);
  return { ...what, status: has('error') ? 'failed' : has('warning') ? 'warning' : 'ok', summary, notices };
}

async function within<T>(ms: number, call: (context: Context) => Promise<T> | undefined, emit: Context['emit']) {
  const controller = new AbortController();
  let cancelTimer = (): void => {};
  const late = new Promise<never>((_, reject) => {
    cancelTimer = systemClock.after(ms, () => {
      const error = new PrescaleError('timeout', `No answer within ${formatDuration(ms)}`);
      reject(error);
      controller.abort(error);
    });
  });
  try {
    return await Promise.race([late, call({ now: systemClock.now(), signal: controller.signal, emit })]);
  } finally {
    cancelTimer();
  }
}

/** Whether `one` adds nothing to `other`, as the refusal of a call adds nothing to the right that it lacks. */
function covers(other: Notice, one: Notice, isEarlier: boolean): boolean {
  if (LEVELS.indexOf(other.level) < LEVELS.indexOf(one.level)) return false;
  if (other.message === one.message) return isEarlier;
  const { verb, resource } = other.data ?? {};
  return other.message.endsWith(`: ${one.message}`) || one.message.includes(`Not allowed to ${verb} ${resource} `);
}
