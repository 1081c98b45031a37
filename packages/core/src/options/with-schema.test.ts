import { describe, expect, it } from 'vitest';
import { durationSchema, withSchema } from '../index.js';

const echo = (properties, more = {}) => withSchema({ type: 'object', properties, ...more }, (options) => options);

describe('withSchema', () => {
  it('checks the options, and takes no key that is not listed', () => {
    const factory = echo({ job: { type: 'string' }, tags: { type: 'object' } }, { required: ['job'] });
    expect(factory({ job: 'a', tags: { any: 1 } })).toEqual({ job: 'a', tags: { any: 1 } });
    expect(() => factory()).toThrow('job is required, and must be text');
    expect(() => factory({ job: 'a', tag: {} })).toThrow('tag is not an option. Did you mean tags?');
    expect(echo({}, { additionalProperties: {} })({ any: 1 })).toEqual({ any: 1 });
  });

  it('fills in defaults at every depth, afresh for each call', () => {
    const inner = { type: 'object', properties: { port: { type: 'integer', default: 80 } } };
    const factory = echo({
      wait: durationSchema('How long', '1s', '1h', '5s'),
      names: { type: 'array', default: [] },
      servers: { type: 'array', items: inner },
      byName: { type: 'object', additionalProperties: inner },
      absent: inner,
    });
    factory().names.push('a');
    expect(factory({ wait: undefined, servers: [{}, { port: 1 }], byName: { a: {} } })).toStrictEqual({
      wait: '5s',
      names: [],
      servers: [{ port: 80 }, { port: 1 }],
      byName: { a: { port: 80 } },
    });
  });

  it("hands on an object of the host's as it is", () => {
    const client = new Map();
    expect(echo({ client: { type: 'object' } })({ client }).client).toBe(client);
  });

  it('passes over notes, which ask nothing of a value', () => {
    expect(echo({ a: { title: 'A', examples: [1] } }, { $schema: 'any' }).schema).toEqual({
      type: 'object',
      properties: { a: {} },
      additionalProperties: false,
    });
  });

  it.each([
    [{ type: 'string', maxLength: 3 }, 'maxLength would not be enforced. Use only type, minLength, pattern'],
    [{ type: 'number', exclusiveMaximum: 3 }, 'exclusiveMaximum would not be enforced'],
    [{ $ref: '#/a' }, '$ref would not be enforced'],
    [{ minimum: 1 }, 'minimum would not be enforced'],
    [{ type: 'string', minimum: 1 }, 'minimum would not be enforced'],
    [{ enum: ['a'], pattern: 'b' }, 'pattern would not be enforced'],
    [{ type: 'string', format: 'http-url', pattern: 'b' }, 'pattern would not be enforced'],
    [{ type: 'string', anyOf: [{}] }, 'type would not be enforced'],
    [{ anyOf: [{ type: 'object', required: ['b'] }] }, 'anyOf[0] would not be enforced'],
    [{ anyOf: [{ type: 'string', writeOnly: true }] }, 'anyOf[0] would not be enforced'],
    [{ type: 'array', items: { const: 1 } }, 'items.const would not be enforced'],
    [{ type: 'array', items: [{}] }, 'items must be an object'],
    [{ type: 'object', additionalProperties: { not: {} } }, 'additionalProperties.not would not be enforced'],
    [{ type: 'string', format: 'email' }, 'format must be one of time-span, timezone, http-url, not "email"'],
    [{ type: ['string', 'null'] }, 'type must be one of object, array'],
    [{ type: 'number', minimum: '1' }, 'minimum must be a number, not "1"'],
    [{ type: 'string', pattern: '(' }, 'pattern must be a regular expression'],
    [{ type: 'integer', default: 0.5 }, 'default must be a whole number, not 0.5'],
    [{ type: 'object', properties: {}, required: ['b'] }, 'required names b, which is not among the properties'],
  ])('refuses the schema %j', (a, message) => {
    expect(() => echo({ a })).toThrow(`schema.properties.a.${message}`);
  });

  it('refuses a schema of anything but an object', () => {
    expect(() => withSchema({ type: 'string' }, () => 1)).toThrow('schema.type must be object, not "string"');
  });
});

it('takes text that is named like a secret for one, unless it is said not to be', () => {
  const text = { type: 'string' };
  const properties = { token: text, apiKey: text, tokenFile: text, pageToken: { ...text, writeOnly: false } };
  const { schema } = withSchema({ type: 'object', properties }, () => ({}));
  expect(Object.keys(properties).filter((key) => schema.properties[key].writeOnly)).toEqual(['token', 'apiKey']);
});
