import type { ErrorCode } from '@prescale/core';

// The first match wins. A lack of quota comes as a 403, like a lack of rights, and a rate limit is worded as a quota.
const CODE_BY_WORDS: readonly (readonly [RegExp, ErrorCode])[] = [
  [/incompatible operation|wait and try again/i, 'busy'],
  [/too many operations|quota metric/i, 'rate-limited'],
  [/STOCKOUT|RESOURCE_POOL_EXHAUSTED|does not have enough resources/, 'stockout'],
  [/insufficient \w* ?quota|quota '[^']+' exceeded|QUOTA_EXCEEDED/i, 'quota'],
];

const CODE_BY_GRPC_CODE: Readonly<Record<number, ErrorCode>> = {
  3: 'invalid-options',
  5: 'not-found',
  7: 'permission-denied',
  8: 'quota',
};

/** GKE tells most of its refusals apart by their words alone. */
export function codeOfMessage(message: string): ErrorCode | undefined {
  return CODE_BY_WORDS.find(([pattern]) => pattern.test(message))?.[1];
}

/** Classes an operation that failed. */
export function codeOfFailure(words: string, grpcCode = 0): ErrorCode {
  return codeOfMessage(words) ?? CODE_BY_GRPC_CODE[grpcCode] ?? 'unavailable';
}
