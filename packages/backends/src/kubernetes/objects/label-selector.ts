import { type Labels, PrescaleError } from '@prescale/core';

type Test = (labels: Labels) => boolean;

const KEY = String.raw`([\w./-]+)`;
const PRESENCE = new RegExp(String.raw`^(!?)\s*${KEY}$`);
const EQUALITY = new RegExp(String.raw`^${KEY}\s*(==?|!=)\s*([\w.-]*)$`);
const MEMBERSHIP = new RegExp(String.raw`^${KEY}\s+(in|notin)\s*\(([^()]*)\)$`);

/** A test for a selector in its text form, such as `app=llama,tier in (a,b),!canary`. */
export function parseSelector(selector: string): Test {
  const tests = selector.split(/,(?![^()]*\))/).map((term) => parseTerm(term.trim(), selector));
  return (labels) => tests.every((test) => test(labels));
}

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
