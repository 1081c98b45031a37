import type { MetricSource } from '@prescale/core';
import type { Choice } from '../plugins/choices.js';

/** Another query to the server of a Prometheus source, with the same credentials. */
export function askingFor(query: string, options: Choice[string]): Choice {
  const connection = Object.entries(options).filter(([key]) => !/^(kind|preset|labels|aggregate)$/.test(key));
  return { prometheus: { ...Object.fromEntries(connection), query } };
}

/** The PromQL of a Prometheus source, which its id ends with. */
export function queryOf({ id = '' }: MetricSource): string | undefined {
  return /^prometheus \S+ (?:sum of )?(.*)$/s.exec(id)?.[1];
}
