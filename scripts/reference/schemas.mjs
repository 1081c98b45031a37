import { commentOfSymbol, splitDefault } from './comments.mjs';
import { anchorOf, code, codes, escaped, item, link, sentence } from './markdown.mjs';

const FORMATS = { timezone: 'IANA time zone', 'http-url': 'http or https URL' };
/** Bounds beyond this only keep a count within 32 bits. */
const MOST_WORTH_SAYING = 1e9;

/** Whether it holds one plugin, by name: `{ hpa: … }`, or a bare name for a predictor. */
const isChoice = ({ type, properties, maxProperties }) => properties && (!type || maxProperties === 1);

function rangeOf({ minimum, exclusiveMinimum, maximum }) {
  const most = maximum < MOST_WORTH_SAYING ? maximum : undefined;
  if (minimum !== undefined) return most === undefined ? `, at least ${minimum}` : ` from ${minimum} to ${most}`;
  const bounds = [
    exclusiveMinimum !== undefined && ` above ${exclusiveMinimum}`,
    most !== undefined && ` up to ${most}`,
  ];
  return bounds.filter(Boolean).join(',');
}

/** What a value may be, in a few words. */
function valuesOf(schema) {
  const { type, anyOf, format, formatMinimum = '0s', formatMaximum, items, additionalProperties } = schema;
  if (isChoice(schema)) {
    const names = Object.keys(schema.properties).map((name) => link(code(name), `#${anchorOf(name)}`));
    return names.length === 1 ? names[0] : `one of ${names.join(', ')}`;
  }
  if (anyOf) return anyOf.map(valuesOf).join(', or ');
  if (schema.enum) return schema.enum.length === 1 ? code(schema.enum[0]) : `one of ${codes(schema.enum)}`;
  if (format === 'time-span') return `duration${formatMaximum ? ` from ${formatMinimum} to ${formatMaximum}` : ''}`;
  if (type === 'string') return FORMATS[format] ?? escaped(schema.patternHint ?? 'text');
  if (type === 'array') return severalOf('list', items);
  if (type === 'object') return additionalProperties ? severalOf('map', additionalProperties) : 'object';
  if (type === 'boolean') return '`true` or `false`';
  return type && `${type === 'integer' ? 'whole number' : 'number'}${rangeOf(schema)}`;
}

function severalOf(kind, schema) {
  const each = schema && valuesOf(schema);
  if (!each) return kind;
  return /^\w+$/.test(each) ? `${kind} of ${each}s` : `${kind}, each ${each}`;
}

const shown = (value) => (typeof value === 'object' || !/^[ -~]+$/.test(value) ? JSON.stringify(value) : String(value));

/** Whether words that give one bare value as the default, such as "`10m`", give another than the schema does. */
export function contradicts(words, schema) {
  const stated = /^`?([^\s`]+)`?$/.exec(words ?? '')?.[1];
  if (!stated || schema?.default === undefined || typeof schema.default === 'object') return false;
  return stated !== String(schema.default) && !(stated === 'none' && !schema.default);
}

/**
 * Makes the function that lists the options of an object's schema. It walks their TypeScript type alongside, whose doc
 * comments stand in for what the schema leaves unsaid. `report` is told where the two differ on a default.
 */
export function createOptionLister(checker, report) {
  /** The part of a list or a map that has keys of its own. */
  function innermost(schema, type) {
    const inner = schema.items ?? (schema.properties ? undefined : schema.additionalProperties);
    const known = type && checker.getNonNullableType(type);
    return inner ? innermost(inner, known?.getNumberIndexType() ?? known?.getStringIndexType()) : [schema, known];
  }

  /** `elsewhere` gives, for a key whose own keys are listed in another place, the sentence that leads there. */
  return function listOptions(outer, outerType, path, elsewhere = () => undefined) {
    const [{ properties = {}, required = [] }, type] = innermost(outer, outerType);
    return Object.entries(properties).map(([key, schema]) => {
      const symbol = type?.getProperty(key);
      const [described, commented] = [escaped(schema.description ?? ''), commentOfSymbol(symbol)].map(splitDefault);
      for (const words of [described.byDefault, commented.byDefault].filter((one) => contradicts(one, schema)))
        report(`${path}.${key}: the default is said to be ${words}, and the schema's is ${shown(schema.default)}`);

      const byDefault =
        'default' in schema ? code(shown(schema.default)) : (described.byDefault ?? commented.byDefault);
      const facts = [
        valuesOf(schema),
        schema.writeOnly && 'secret',
        required.includes(key) ? 'required' : byDefault && `default: ${byDefault}`,
      ].filter(Boolean);
      const head = `**${code(key)}**${facts.length > 0 ? ` (${facts.join('; ')})` : ''}`;
      const there = elsewhere(key, schema);
      const isOpen = !there && !isChoice(innermost(schema)[0]);
      const within = isOpen
        ? listOptions(schema, symbol && checker.getTypeOfSymbol(symbol), `${path}.${key}`, elsewhere)
        : [];
      return item(head, [sentence(described.text || commented.text), there].filter(Boolean).join(' '), within);
    });
  };
}
