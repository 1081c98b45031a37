import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { mapValues } from '../../packages/cli/src/map-values.js';
import { editorSchema } from '../../packages/cli/src/schema/editor-schema.js';
import { CHART } from './chart.fixture.js';

const FILE = join(CHART, 'values.schema.json');

/** Only which keys may stand where. Values are left to prescale, as Helm reads some in its own way, such as `off`. */
function keysOf(schema) {
  if (typeof schema !== 'object') return schema;
  const { $ref, properties, additionalProperties, items, anyOf } = schema;
  const object = anyOf?.find((one) => one.$ref && one.$ref !== '#/definitions/reference');
  if (object) return object;
  return {
    $ref,
    properties: properties && mapValues(properties, keysOf),
    ...mapValues({ additionalProperties, items, if: schema.if, then: schema.then }, keysOf),
  };
}

it('the chart knows each key of the configuration. After a change of options, run this file with -u', async () => {
  const config = JSON.parse(editorSchema());
  const definitions = mapValues({ configKeys: config, ...config.definitions }, keysOf);
  const values = JSON.stringify({ ...JSON.parse(readFileSync(FILE, 'utf8')), definitions });
  await expect(await format(values, { ...(await resolveConfig(FILE)), parser: 'json' })).toMatchFileSnapshot(FILE);
});
