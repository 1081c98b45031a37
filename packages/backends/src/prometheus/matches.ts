import { type Context, isPrescaleError } from '@prescale/core';
import type { Series } from './answers.js';
import type { Query } from './query.js';
import { selectorsOf, seriesOf } from './selectors.js';

/** They tell one workload from another, so they come first. */
const LEADING = ['exported_namespace', 'exported_pod', 'NamespaceName', 'PodName', 'namespace', 'pod'];

/** Names the series that the query's selectors match now. Where they are too many for a reply, it names their pods. */
export async function matchesOf({ client, text }: Query, context: Context): Promise<string[]> {
  async function list(selector: string) {
    try {
      return await client.instant(selector, context.now, context);
    } catch (error) {
      if (!isPrescaleError(error, 'invalid-response')) throw error;
      return client.instant(`group by (__name__, job, ${LEADING.join(', ')}) (${selector})`, context.now, context);
    }
  }
  const answers = await Promise.all(seriesOf(selectorsOf(text)).map(list));
  return [...new Set(answers.flatMap(({ series }) => series.map(nameOf)))].sort();
}

function nameOf({ labels: { __name__: metric = '', ...labels } }: Series): string {
  const names = new Set([...LEADING.filter((name) => name in labels), ...Object.keys(labels).sort()]);
  return `${metric}{${[...names].map((name) => `${name}=${JSON.stringify(labels[name])}`).join(', ')}}`;
}
