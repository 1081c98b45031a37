import { DURATION_HINT, durationMsOrNaN } from '../time/duration.js';
import type { Schema } from './schema.js';

/** Whether a value is what a schema asks for, leaving aside what is inside it. */
export function meets(schema: Schema, value: unknown): boolean {
  if (schema.anyOf) return schema.anyOf.some((one) => meets(one, value));
  if (schema.enum) return schema.enum.includes(value as string);
  switch (schema.type) {
    case 'object':
      return typeof value === 'object' && value !== null && !Array.isArray(value);
    case 'array':
      return Array.isArray(value) && value.length >= (schema.minItems ?? 0);
    case 'boolean':
      return typeof value === 'boolean';
    case 'integer':
      return Number.isInteger(value) && isInRange(schema, value as number);
    case 'number':
      return Number.isFinite(value) && isInRange(schema, value as number);
    case 'string':
      return typeof value === 'string' && isValidText(schema, value);
    case undefined:
      return true;
  }
}

function isInRange({ minimum = -Infinity, exclusiveMinimum = -Infinity, maximum = Infinity }: Schema, n: number) {
  return n >= minimum && n > exclusiveMinimum && n <= maximum;
}

function isValidText(schema: Schema, text: string): boolean {
  switch (schema.format) {
    case 'time-span': {
      const ms = durationMsOrNaN(text);
      return ms >= (durationMsOrNaN(schema.formatMinimum) || 0) && !(ms > durationMsOrNaN(schema.formatMaximum));
    }
    case 'timezone':
      return isTimezone(text);
    case 'http-url':
      return /^https?:\/\//i.test(text) && URL.canParse(text);
    case undefined:
      return text.trim().length >= (schema.minLength ?? 0) && new RegExp(schema.pattern ?? '').test(text);
  }
}

function isTimezone(timeZone: string): boolean {
  try {
    // The first use of Intl takes tens of milliseconds, which the default need not pay.
    if (timeZone !== 'UTC') new Intl.DateTimeFormat('en-US', { timeZone });
    return true;
  } catch {
    return false;
  }
}

/** What a schema asks for, in words that follow "must be". */
export function expectation(schema: Schema): string {
  if (schema.anyOf) return schema.anyOf.map(expectation).join(', or ');
  if (schema.enum) return `${schema.enum.length > 1 ? 'one of ' : ''}${schema.enum.join(', ')}`;
  switch (schema.type) {
    case 'object':
      return schema.properties ? `an object with keys from ${Object.keys(schema.properties).join(', ')}` : 'an object';
    case 'array':
      return schema.minItems ? `a list of ${schema.minItems} or more` : 'a list';
    case 'boolean':
      return 'true or false';
    case 'integer':
      return `a whole number${range(schema)}`;
    case 'number':
      return `a number${range(schema)}`;
    case 'string':
      return textExpectation(schema);
    case undefined:
      return schema.description ?? 'given';
  }
}

function range({ minimum, exclusiveMinimum, maximum }: Schema): string {
  if (minimum !== undefined) return maximum === undefined ? ` of ${minimum} or more` : ` from ${minimum} to ${maximum}`;
  const above = exclusiveMinimum === undefined ? '' : ` above ${exclusiveMinimum}`;
  return maximum === undefined ? above : `${above} up to ${maximum}`;
}

function textExpectation({ format, formatMinimum, formatMaximum, pattern, patternHint, minLength }: Schema): string {
  switch (format) {
    case 'time-span':
      return formatMaximum
        ? `a duration with a unit, from ${formatMinimum ?? '0s'} to ${formatMaximum}`
        : DURATION_HINT;
    case 'timezone':
      return 'an IANA time zone, such as UTC or Europe/Berlin';
    case 'http-url':
      return 'a URL that starts with http:// or https://';
    case undefined:
      if (pattern) return patternHint ?? `text that matches ${pattern}`;
      return minLength ? 'text that is not empty' : 'text';
  }
}
