import type { IncomingMessage } from 'node:http';
import { type ErrorCode, PrescaleError } from '@prescale/core';
import { codeOfStatus } from '../shared/failures.js';

/** ACK spells the keys of an error both ways. */
export type ErrorBody = Partial<Record<'code' | 'Code' | 'message' | 'Message' | 'requestId' | 'RequestId', string>>;

const LONGEST_MESSAGE = 300;

// Alibaba publishes no full list of codes, so these match families. The first match wins.
const FAMILIES: readonly (readonly [RegExp, ErrorCode])[] = [
  [/InvalidAccessKey|Signature|SecurityToken|InvalidTimeStamp|Forbidden\.RAM|NoPermission/i, 'permission-denied'],
  [/InvalidDesiredSizeOrCount/i, 'conflict'],
  [/(Cluster|Node_?Pool|ScalingGroup).*(Stat(e|us)|NotActive)|Incorrect.*Status|InProgress|Busy/i, 'busy'],
];

/** Whether an error's code or text says that machines could not be had, and why. */
export function shortageIn(text: string): 'stockout' | 'quota' | undefined {
  if (/NoStock|OutOfStock|out of stock|sold out/i.test(text)) return 'stockout';
  return /Quota\.?Exceed|Exceed\w*Quota/i.test(text) ? 'quota' : undefined;
}

/** The error for an answer that is not a success. Alibaba's code outranks the status: a stockout comes as a 403. */
export function refusalOf(action: string, response: IncomingMessage, body: ErrorBody = {}): PrescaleError {
  const status = response.statusCode!;
  const vendorCode = String(body.Code ?? body.code ?? `HTTP ${status}`);
  const code = vendorCode.includes('Throttling')
    ? 'rate-limited'
    : (shortageIn(vendorCode) ?? FAMILIES.find(([family]) => family.test(vendorCode))?.[1] ?? codeOfStatus(status));

  // A complaint about the signature quotes the request, token and all.
  const detail = /Signature/i.test(vendorCode) ? '' : String(body.Message ?? body.message ?? '');
  const requestId = body.RequestId ?? body.requestId;
  const message = [
    `ACK refused ${action} (${vendorCode}${requestId ? `, request ${requestId}` : ''})`,
    detail.slice(0, LONGEST_MESSAGE).replace(/\.$/, ''),
    code === 'permission-denied' && adviceOn(vendorCode, action),
  ];
  const wait = String(response.headers['x-acs-retry-after']);
  const retryAfterMs = code === 'rate-limited' && /^\d+$/.test(wait) ? Number(wait) : undefined;
  return new PrescaleError(code, message.filter(Boolean).join('. '), { retryAfterMs });
}

function adviceOn(vendorCode: string, action: string): string {
  if (/TimeStamp/i.test(vendorCode)) return "Check this machine's clock";
  return /AccessKey|Signature|SecurityToken/i.test(vendorCode) ? 'Check the credentials' : `Grant cs:${action}`;
}
