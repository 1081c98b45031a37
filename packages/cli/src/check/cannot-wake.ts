import type { MetricSource, Notice } from '@prescale/core';

/** Metrics that model servers, GPU exporters and kubelets keep for each replica, and that go with the last one. */
const OF_REPLICAS = /\b(vllm[:_]|sglang[:_]|tgi_|nv_inference_|DCGM_|container_)|kubernetes\.io\/container\//;
/** The id of a preset's arrivals names the preset, and no metric. */
const PRESET_OF_ARRIVALS = /^prometheus \S+ (?:\w+ of )?arrivals at ([\w-]+)\{/;

const CANNOT_WAKE: Notice = {
  level: 'warning',
  code: 'cannot-wake',
  message:
    'minReplicas is 0, but the replicas themselves export the demand, so at zero nothing could wake them. Add a ' +
    'demand that is measured at a gateway or a queue, or set minReplicas to 1',
};

/** Says if no demand would be seen at zero replicas. */
export function noticesOfWaking(sources: readonly MetricSource[]): Notice[] {
  return sources.every(goesWithReplicas) ? [CANNOT_WAKE] : [];
}

function goesWithReplicas({ kind, id = '' }: MetricSource): boolean {
  const preset = PRESET_OF_ARRIVALS.exec(id)?.[1];
  return preset ? preset !== 'endpoint-picker' : kind === 'utilization' || OF_REPLICAS.test(id);
}
