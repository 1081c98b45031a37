import { expect, it } from 'vitest';
import { createAutoscaler, spill } from '../index.js';
import { budgetSchema, linkProperties, poolSchema } from '../internal/index.js';
import { traceSchema } from '../simulate/index.js';

function optionsIn({ properties = {}, items, additionalProperties }) {
  const inside = [...Object.values(properties), items, additionalProperties].filter(Boolean);
  return [...Object.entries(properties), ...inside.flatMap(optionsIn)];
}

it('describes every option, with the default that its schema has', () => {
  const schemas = [createAutoscaler.schema, spill.schema, poolSchema, budgetSchema, traceSchema];
  const options = [...schemas, { properties: linkProperties }].flatMap(optionsIn);
  expect(options.length).toBeGreaterThan(50);
  for (const [name, { description, default: byDefault }] of options) {
    expect(description, name).toBeTruthy();
    if (byDefault !== undefined) expect(description.split('Default ')[1], name).toBe(`${byDefault}`);
  }
});
