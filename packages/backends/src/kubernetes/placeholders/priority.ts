import type { Context, Notice } from '@prescale/core';
import type { Api } from '../client/api.js';
import { isUnserved } from '../client/unserved.js';

// Below this the Cluster Autoscaler brings no node for a pod, and from 0 up ordinary pods do not preempt it.
const LOWEST_PRIORITY = -10;
const CLASSES = { apiVersion: 'scheduling.k8s.io/v1', plural: 'priorityclasses' };

export function faultOfPriority(priority: number, className: string): string | undefined {
  if (priority >= LOWEST_PRIORITY && priority < 0) return undefined;
  const effect = priority < 0 ? 'the node autoscaler may ignore them' : 'ordinary pods cannot take their place';
  return `The placeholders have the priority ${priority}, so ${effect}. Give ${className} the value ${LOWEST_PRIORITY}`;
}

export function missingClass(className: string): string {
  const remedy = `kubectl create priorityclass ${className} --value=${LOWEST_PRIORITY} --preemption-policy=Never`;
  return `The placeholders' PriorityClass does not exist. Run: ${remedy}`;
}

/** Scaling takes no right to read the class, so without one this gives a mere note. */
export async function checkClass(api: Api, name: string, context: Context): Promise<Notice[]> {
  try {
    const { value = 0 } = await api.get<{ value?: number }>({ ...CLASSES, name }, context);
    const message = faultOfPriority(value, name);
    return message ? [{ level: 'warning', code: 'priority-class-wrong', message }] : [];
  } catch (error) {
    if (!isUnserved(error)) throw error;
    if (error.code === 'not-found')
      return [{ level: 'error', code: 'priority-class-missing', message: missingClass(name) }];
    const message = `The PriorityClass ${name} could not be read. See that it exists`;
    return [{ level: 'info', code: 'priority-class-unread', message }];
  }
}
