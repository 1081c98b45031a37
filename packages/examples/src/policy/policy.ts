// A policy is plain options: spread this into `createAutoscaler`, and the tests beside it hold for what you run.
import { atLeast, type Policy, stage } from '@prescale/core';

/** From 08:00 to 18:00 UTC it asks for four replicas, whatever the forecast says. */
const officeHours = stage('office-hours', null, (state, frame) => {
  const hour = new Date(frame.now).getUTCHours();
  const plan = hour >= 8 && hour < 18 ? atLeast(frame.plan, 4, 'office-hours') : frame.plan;
  return { state, frame: { ...frame, plan } };
});

export const policy = {
  capacityPerReplica: 4,
  lead: '20m',
  maxReplicas: 40,
  releaseAfter: '15m',
  stages: [officeHours],
} satisfies Policy & { capacityPerReplica: number };
