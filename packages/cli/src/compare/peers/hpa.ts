import { hpaCounts } from '@prescale/core/internal';
import { significant } from '../../text/format.js';
import type { Scaler } from '../scaler.js';

const TARGETS = [1.5, 1.25, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1];

export const hpa: Scaler = {
  id: 'hpa',
  name: 'Your HPA',
  note: "Kubernetes' own algorithm, with your limits and behaviour. Only its target is tuned.",
  *attempts({ setup: { trace, capacityPerReplica }, hpa: spec }) {
    for (const targetUtilization of new Set([...TARGETS, spec.averageValue / capacityPerReplica])) {
      const desired = hpaCounts(trace, { ...spec, averageValue: targetUtilization * capacityPerReplica });
      yield { settings: { targetUtilization: significant(targetUtilization) }, desired };
    }
  },
};
