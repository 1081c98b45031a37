import { createHash } from 'node:crypto';
import { type Context, isPrescaleError } from '@prescale/core';
import type { Api } from '../client/api.js';
import type { Fault } from './roster.js';

/** Of up to three bytes each, within the 1,024 that an Event may have. */
const MOST_CHARACTERS = 340;

/** The same in every copy and after a restart, so that the API server itself keeps a fault to one Event. */
export function eventNameOf({ object: { name, uid }, message }: Fault): string {
  const digest = createHash('sha256').update(`${uid} ${message}`).digest('hex').slice(0, 16);
  return `${name.slice(0, 200).replace(/[-.]+$/, '')}.${digest}`;
}

/** Shows a fault on its object, unless it is there already. */
export async function showFault(api: Api, fault: Fault, context: Context): Promise<void> {
  const { apiVersion, kind, namespace, name, uid } = fault.object;
  const { message } = fault;
  const time = new Date(context.now).toISOString().replace(/\.\d+Z$/, 'Z');
  const event = {
    ...{ apiVersion: 'v1', kind: 'Event', metadata: { name: eventNameOf(fault), namespace } },
    involvedObject: { apiVersion, kind, namespace, name, uid },
    ...{
      type: 'Warning',
      reason: 'AnnotationRefused',
      source: { component: 'prescale' },
      reportingComponent: 'prescale',
    },
    message: Buffer.byteLength(message) > 1024 ? `${message.slice(0, MOST_CHARACTERS)}...` : message,
    ...{ count: 1, firstTimestamp: time, lastTimestamp: time },
  };
  await api.create({ apiVersion: 'v1', plural: 'events', namespace }, event, context).catch((error: unknown) => {
    if (!isPrescaleError(error, 'conflict')) throw error;
  });
}
