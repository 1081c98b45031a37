import { type ErrorCode, PrescaleError } from '@prescale/core';
import { codeOfStatus } from '../shared/failures.js';

const LONGEST_MESSAGE = 300;

// By AWS's code, which outranks the status: a rate limit comes as a 400, and a conflict as a 500. The first match wins.
const FAMILIES: readonly (readonly [RegExp, ErrorCode])[] = [
  [/Throttl|RequestLimitExceeded/, 'rate-limited'],
  [/ScalingActivityInProgress|ResourceContention|ResourceInUse/, 'busy'],
  [/AccessDenied|Unauthorized|AuthFailure|Token|Signature|RequestExpired/, 'permission-denied'],
  [/LimitExceeded/, 'quota'],
];

/** The error for an answer that is not a success. `action` is as IAM names it. */
export function refusalOf(
  action: string,
  status: number,
  { name, message }: Error,
  secrets: readonly string[],
): PrescaleError {
  // An answer with no code of AWS's, such as a proxy's page, leaves only the parser's complaint.
  const vendorCode = /^(Error|Unknown\w*|\w+Error)$/.test(name) && name !== 'ValidationError' ? undefined : name;
  const code = FAMILIES.find(([family]) => family.test(vendorCode ?? ''))?.[1] ?? codeOfStatus(status);
  // A complaint about the signature quotes the request, token and all.
  const detail = !vendorCode || /Signature/.test(vendorCode) ? '' : message;
  const advice = /Token|Signature|AuthFailure|Expired/.test(name)
    ? "Check the credentials and this machine's clock"
    : `Grant ${action}`;
  const words = [
    `AWS refused ${action} (${vendorCode ?? `HTTP ${status}`})`,
    secrets
      .reduce((safe, secret) => safe.replaceAll(secret, '***'), detail)
      .slice(0, LONGEST_MESSAGE)
      .replace(/\.$/, ''),
    code === 'permission-denied' && advice,
  ];
  return new PrescaleError(code, words.filter(Boolean).join('. '));
}
