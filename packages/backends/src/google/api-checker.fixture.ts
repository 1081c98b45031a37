import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const referenceDir = process.env.PRESCALE_REFERENCE_DIR;

const FITS = {
  any: () => true,
  boolean: (value) => typeof value === 'boolean',
  integer: Number.isInteger,
  number: Number.isFinite,
  string: (value, { format }) => typeof value === 'string' && (!/int64$/.test(format) || /^-?\d+$/.test(value)),
  array: Array.isArray,
  object: (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
};

/**
 * Checks traffic against one of Google's API descriptions, such as `compute.v1`. It is `undefined` unless
 * `PRESCALE_REFERENCE_DIR` is set. Each method returns the faults that it finds, as sentences.
 */
export function loadApiChecker(name) {
  if (!referenceDir) return undefined;
  const api = JSON.parse(readFileSync(join(referenceDir, 'facts/api', `${name}.json`), 'utf8'));
  const routes = methodsOf(api).map((method) => {
    const path = `/${api.servicePath}${method.flatPath ?? method.path}`;
    return { ...method, pattern: new RegExp(`^${path.replace(/\{[^}]+\}/g, '[^/]+')}$`) };
  });
  const routeOf = (verb, url) => routes.find((route) => route.httpMethod === verb && route.pattern.test(url.pathname));

  function faultsIn(schema, value, at, use) {
    if (value === null && use === 'PATCH') return [];
    if (schema.readOnly && use !== 'answer') return [`${at} is output only`];
    if (schema.$ref) return faultsIn(api.schemas[schema.$ref], value, at, use);
    if (!FITS[schema.type](value, schema)) return [`${at} is not ${schema.format ?? schema.type}`];
    if (schema.enum && !schema.enum.includes(value)) return [`${at} cannot be ${value}`];
    if (schema.type === 'array') return value.flatMap((item, i) => faultsIn(schema.items, item, `${at}[${i}]`, use));
    if (schema.type !== 'object') return [];
    return Object.entries(value).flatMap(([key, item]) => {
      const field = schema.properties?.[key] ?? schema.additionalProperties;
      return field ? faultsIn(field, item, `${at}.${key}`, use) : [`${at}.${key} is unknown`];
    });
  }

  function faultsInQuery({ parameters = {} }, query) {
    const missing = Object.entries(parameters)
      .filter(([key, { location, required }]) => location === 'query' && required && !query.has(key))
      .map(([key]) => `?${key} is missing`);
    const wrong = [...query].flatMap(([key, text]) => {
      const parameter = parameters[key] ?? api.parameters[key];
      if (parameter?.location !== 'query') return [`?${key} is unknown`];
      const value = parameter.type !== 'string' && /^(-?\d+(\.\d+)?|true|false)$/.test(text) ? JSON.parse(text) : text;
      return faultsIn(parameter, value, `?${key}`, 'query');
    });
    return [...missing, ...wrong];
  }

  return {
    request(verb, url, body) {
      const route = routeOf(verb, url);
      if (!route) return [`${verb} ${url.pathname} is not in the API`];
      const faults = faultsInQuery(route, url.searchParams);
      if (route.request) return [...faults, ...faultsIn(route.request, body, 'request', verb)];
      return body === undefined ? faults : [...faults, `${route.id} takes no body`];
    },
    answer(verb, url, body) {
      const schema = routeOf(verb, url)?.response;
      return schema ? faultsIn(schema, body, 'answer', 'answer') : [];
    },
  };
}

function methodsOf({ methods = {}, resources = {} }) {
  return [...Object.values(methods), ...Object.values(resources).flatMap(methodsOf)];
}
