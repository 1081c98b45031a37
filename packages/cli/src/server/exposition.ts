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

/** A metric in Prometheus' text format. */
export function formatFamily({ name, type, help, points }: Family): string {
  let text = `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n`;
  for (const { labels = {}, value, suffix = '' } of points) {
    if (Number.isFinite(Number(value))) text += `${name}${suffix}${formatLabels(labels)} ${Number(value)}\n`;
  }
  return text;
}

function formatLabels(labels: Labels): string {
  const pairs = Object.entries(labels).map(([name, value]) => `${name}="${escape(value)}"`);
  return pairs.length === 0 ? '' : `{${pairs.join(',')}}`;
}

const escape = (value: string): string => value.replace(/[\\"\n]/g, (one) => (one === '\n' ? '\\n' : `\\${one}`));
