import { optionError } from '@prescale/core';

export type Labels = Readonly<Record<string, string>>;

/** The selector of a metric's series that have `labels`, where a `*` stands for any text, and `more` matchers. */
export function selectorFor(metric: string, labels: Labels, ...more: string[]): string {
  const matchers = Object.entries(labels).map(([name, value]) => matcher(name, value));
  return `${metric}{${[...matchers, ...more].join(', ')}}`;
}

/** The matcher of a label that has any one of `values`. */
export function oneOf(name: string, values: Iterable<string>): string {
  return `${name}=~${JSON.stringify([...new Set(values)].map(literally).join('|'))}`;
}

/** `selector` with one more matcher. */
export function narrowed(selector: string, matcher: string): string {
  return selector.includes('{') ? selector.replace('{', () => `{${matcher}, `) : `${selector}{${matcher}}`;
}

function matcher(name: string, value: string): string {
  if (!/^[a-z_]\w*$/i.test(name)) throw optionError(['labels', name], 'is not a label name: use letters, digits and _');
  if (value.startsWith('=~')) return `${name}=~${JSON.stringify(value.slice(2))}`;
  if (!value.includes('*')) return `${name}=${JSON.stringify(value)}`;
  return `${name}=~${JSON.stringify(value.split('*').map(literally).join('.*'))}`;
}

const literally = (text: string): string => text.replace(/[\\.*+?()[\]{}|^$]/g, '\\$&');
