import { type Labels, optionError, PrescaleError, type Schema } from '@prescale/core';

type Test = (labels: Labels) => boolean;

const KEY = String.raw`([\w./-]+)`;
const WHOLE_KEY = new RegExp(`^${KEY}$`);
const PRESENCE = new RegExp(String.raw`^(!?)\s*${KEY}$`);
const EQUALITY = new RegExp(String.raw`^${KEY}\s*(==?|!=)\s*([\w.-]*)$`);
const MEMBERSHIP = new RegExp(String.raw`^${KEY}\s+(in|notin)\s*\(([^()]*)\)$`);

/** A test for a selector in its text form, such as `app=llama,tier in (a,b),!canary`. */
export function parseSelector(selector: string): Test {
  const tests = termsOf(selector).map((term) => parseTerm(term, selector));
  return (labels) => tests.every((test) => test(labels));
}

/** The labels that a selector insists on, each as `key=value`. */
export function equalitiesOf(selector: string): string[] {
  return termsOf(selector).flatMap((term) => {
    const [, key, operator, value] = EQUALITY.exec(term) ?? [];
    return key && operator !== '!=' ? `${key}=${value}` : [];
  });
}

const termsOf = (selector: string): string[] => selector.split(/,(?![^()]*\))/).map((term) => term.trim());

function parseTerm(term: string, selector: string): Test {
  const [, not, name] = PRESENCE.exec(term) ?? [];
  if (name) return (labels) => Object.hasOwn(labels, name) === !not;

  const [, key, operator, list = ''] = EQUALITY.exec(term) ?? MEMBERSHIP.exec(term) ?? [];
  if (!key) throw new PrescaleError('invalid-input', `${JSON.stringify(selector)} is not a label selector`);
  const values: unknown[] = list.split(',').map((value) => value.trim());
  const isWanted = operator !== '!=' && operator !== 'notin';
  return (labels) => values.includes(labels[key]) === isWanted;
}

/** The selector, in its text form, for objects that have all of these labels. */
export function selectorOf(labels: Labels): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(',');
}

/** The schema of an option that holds labels. */
export function labelsSchema(description: string): Schema {
  const value: Schema = {
    type: 'string',
    pattern: '^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$',
    patternHint:
      "a label's value of up to 63 letters, digits, dots, hyphens and underscores, in quotes if it is a number",
  };
  return { type: 'object', description, additionalProperties: value };
}

/** No schema checks keys, and in a selector an odd one would be read as syntax. */
export function checkLabelKeys(option: string, labels: Labels = {}): void {
  const odd = Object.keys(labels).find((key) => !WHOLE_KEY.test(key));
  if (odd !== undefined) throw optionError([option, odd], 'is not the name of a label');
}
