import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { type Context, PrescaleError } from '@prescale/core';
import { type ReplyBudget, replyBudget } from '../shared/bounded-reply.js';
import { parseObject } from '../shared/parse-object.js';
import { exchangeFailure, sendRequest } from '../shared/send-request.js';
import { type AckKeys, keySource } from './credentials.js';
import type { AckOptions } from './options.js';
import { refusalOf } from './refusals.js';
import { authorization, canonicalPath, canonicalQuery, encode, sha256 } from './signer.js';

/** One call to ACK. */
export interface Call {
  readonly action: string;
  readonly method: 'GET' | 'PUT' | 'DELETE';
  readonly path: string;
  readonly query?: Readonly<Record<string, string>>;
  readonly body?: object;
  /** For a page: that of its whole list. */
  readonly budget?: ReplyBudget;
}

/** Signs a call and sends it once. ACK takes no idempotency token, so a retry has to begin with a fresh read. */
export type Api = <Answer>(call: Call, context: Context) => Promise<Answer>;

export function createApi({ region, endpoint, credentials }: AckOptions): Api {
  const { origin, host } = new URL(endpoint ?? `https://cs.${region}.aliyuncs.com`);
  const readKeys = keySource(credentials);

  return async <Answer>(call: Call, context: Context) => {
    const { action, method, path, query = {}, body: payload, budget = replyBudget('ACK') } = call;
    const keys = await readKeys(context.signal);
    const body = payload ? JSON.stringify(payload) : '';
    const headers: Record<string, string> = {
      accept: 'application/json',
      'accept-encoding': 'gzip',
      'x-acs-action': action,
      'x-acs-version': '2015-12-15',
      'x-acs-date': new Date(context.now).toISOString().replace(/\.\d+Z$/, 'Z'),
      'x-acs-signature-nonce': randomUUID(),
      'x-acs-content-sha256': sha256(body),
      ...(payload && { 'content-type': 'application/json; charset=utf-8' }),
      ...(keys.securityToken && { 'x-acs-security-token': keys.securityToken, 'x-acs-accesskey-id': keys.accessKeyId }),
    };
    headers.authorization = authorization({ method, path, query, headers: { ...headers, host }, body }, keys);
    const url = new URL([origin + canonicalPath(path), canonicalQuery(query)].filter(Boolean).join('?'));

    let response: IncomingMessage;
    let text: string;
    try {
      response = await sendRequest(url, { method, headers }, body || undefined, context);
      text = await budget.read(response);
    } catch (error) {
      throw exchangeFailure('ACK', error, context);
    }
    const answer = parseRedacted(text, keys);
    if (response.statusCode! >= 300) throw refusalOf(action, response, answer);
    if (!answer) throw new PrescaleError('invalid-response', `ACK's answer to ${action} is not a JSON object`);
    return answer as Answer;
  };
}

/** Strikes the keys from every field that may be quoted, as a server or proxy may echo the request. */
function parseRedacted(text: string, { accessKeyId, accessKeySecret, securityToken }: AckKeys): object | undefined {
  const secrets = [securityToken, accessKeySecret, accessKeyId].flatMap((key) => (key ? [key, encode(key)] : []));
  const redact = (field: string, value: unknown) =>
    typeof value === 'string' && /message|code|requestId/i.test(field)
      ? secrets.reduce((safe, secret) => safe.replaceAll(secret, '***'), value)
      : value;
  return parseObject(text, redact);
}
