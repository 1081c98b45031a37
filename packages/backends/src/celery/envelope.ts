import { randomUUID } from 'node:crypto';
import { parseObject } from '../shared/parse-object.js';
import type { Reply } from './broker.js';

/** What kombu wraps a message in, on Redis. */
export interface Envelope {
  body?: string;
  'content-type'?: string;
  headers?: { id?: string; ticket?: string; eta?: string | null };
  properties?: { correlation_id?: string };
}

export function wrap(body: string, exchange: string): string {
  return JSON.stringify({
    body: Buffer.from(body).toString('base64'),
    'content-encoding': 'utf-8',
    'content-type': 'application/json',
    headers: {},
    properties: { body_encoding: 'base64', delivery_tag: randomUUID(), delivery_info: { exchange, routing_key: '' } },
  });
}

export const unwrap = (message: string | null): Envelope => parseObject(message ?? '') ?? {};

export const isDue = ({ headers }: Envelope, now: number): boolean => !(Date.parse(headers?.eta ?? '') > now);

export function toReply({ headers, body = '', 'content-type': contentType }: Envelope): Reply {
  return { ticket: headers?.ticket, contentType, body: Buffer.from(body, 'base64').toString() };
}
