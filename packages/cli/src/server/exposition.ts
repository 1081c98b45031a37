export type Labels = Readonly<Record<string, string>>;

/** One series. With no value it is left out, as unknown is not zero. */
export interface Point {
  readonly labels?: Labels;
  readonly value: number | boolean | undefined;
  /** For a histogram: `_bucket`, `_sum` or `_count`. */
  readonly suffix?: string;
}

export interface Family {
  readonly name: string;
  readonly type: 'gauge' | 'counter' | 'histogram';
  readonly help: string;
  readonly points: readonly Point[];
}

export const CONTENT_TYPE = 'text/plain; version=0.0.4; charset=utf-8';

/** By Prometheus' convention, a counter's name tells it from a gauge. */
export const typeOf = (name: string): Family['type'] => (name.endsWith('_total') ? 'counter' : 'gauge');

/** A metric in Prometheus' text format. */
export const formatFamily = (family: Family): string => formatHeader(family) + formatPoints(family.name, family.points);

export function formatHeader({ name, type, help }: Omit<Family, 'points'>): string {
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n`;
}

/** `shared` is from `formatLabels`, so that a workload's labels are escaped once for all its series. */
export function formatPoints(name: string, points: readonly Point[], shared = ''): string {
  let text = '';
  for (const { labels, value, suffix = '' } of points) {
    if (!Number.isFinite(Number(value))) continue;
    const all = labels ? formatLabels(labels, shared) : shared;
    text += `${name}${suffix}${all && `{${all}}`} ${Number(value)}\n`;
  }
  return text;
}

export function formatLabels(labels: Labels, after = ''): string {
  let text = after;
  for (const name in labels) text += `${text && ','}${name}="${escape(labels[name]!)}"`;
  return text;
}

const escape = (value: string): string => value.replace(/[\\"\n]/g, (one) => (one === '\n' ? '\\n' : `\\${one}`));
