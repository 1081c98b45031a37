import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';

const entries = readdirSync(import.meta.dirname, { recursive: true }).filter((path) => path.endsWith('index.ts'));
const modules = await Promise.all(entries.map((path) => import(`${import.meta.dirname}/${path}`)));
const factories = modules.flatMap(Object.entries).filter(([, exported]) => exported.schema);

/** The paths of the options, at any depth, that the manual's reference could say nothing about. */
function undescribed(path, { properties = {}, items }) {
  const within = Object.entries(properties).flatMap(([name, schema]) => [
    ...(schema.description ? [] : [`${path}.${name}`]),
    ...undescribed(`${path}.${name}`, schema),
  ]);
  return items ? [...within, ...undescribed(`${path}[]`, items)] : within;
}

it('describes every factory and each of its options', () => {
  expect(factories.map(([name]) => name)).toEqual(expect.arrayContaining(['hpa', 'gke', 'serveKeda']));
  expect(factories.filter(([, { schema }]) => !schema.description)).toEqual([]);
  expect(factories.flatMap(([name, { schema }]) => undescribed(name, schema))).toEqual([]);
});
