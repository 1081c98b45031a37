import { readdirSync, readFileSync } from 'node:fs';

const docs = new URL('../../../../docs/', import.meta.url);

/** Each whole configuration file in the manual, after the name of its page. */
export const MANUAL_EXAMPLES = [...readdirSync(docs), '../README.md']
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    [...readFileSync(new URL(page, docs), 'utf8').matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => [page, yaml]),
  )
  .filter(([, yaml]) => /^workloads:/m.test(yaml));
