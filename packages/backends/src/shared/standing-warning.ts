import type { Context } from '@prescale/core';
import type { BackendCode } from './codes.js';

/** Takes the message while a condition holds, and `undefined` once it is over. */
export type StandingWarning = (message: string | undefined, context: Context) => void;

/** A warning about a condition that lasts: it is emitted when it begins or changes, not on every tick. */
export function standingWarning(code: BackendCode<'warning'>): StandingWarning {
  let standing: string | undefined;
  return (message, { emit }) => {
    if (message !== undefined && message !== standing) emit({ level: 'warning', code, message });
    standing = message;
  };
}
