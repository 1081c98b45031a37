import { timeLikeness } from '../cells/parse-time.js';
import { isObject, textOf } from './json-records.js';

/** A list of samples somewhere in a document, and what the objects around it call it. */
export interface Run {
  readonly labels: readonly string[];
  readonly points: readonly unknown[];
}

const POINTS = /^(values|pointlist|(data)?points|data|samples)$/i;
const LABELS = /label|name|scope|expression|target|tags|query_index|^(metric|resource|metadatavalues|schema)$/i;
const DEEPEST = 12;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isTime = (value: unknown): boolean => timeLikeness(textOf(value)) > 1;
const leavesOf = (value: unknown, depth = 0): string[] =>
  isObject(value) && depth < DEEPEST
    ? Object.values(value).flatMap((one) => leavesOf(one, depth + 1))
    : [textOf(value)];

/** Monitoring services nest their series in many ways, but write samples in three: as pairs, records or columns. */
export function runsIn(node: unknown, around: readonly string[] = [], depth = 0): Run[] {
  if (!isObject(node) || depth > DEEPEST) return [];
  if (Array.isArray(node)) return node.flatMap((one) => runsIn(one, around, depth + 1));
  const labels = [...around, ...labelsOf(node)];
  const values = listOf(node.values ?? node.Values);
  const times = listOf(node.timestamps ?? node.Timestamps ?? node.times);
  const columns = times.length > 0 ? [times, ...(Array.isArray(values[0]) ? values : [values])] : values;
  if (values.length > 0 && (times.length > 0 || (listOf(values[0]).length > 2 && listOf(values[0]).every(isTime)))) {
    return columns.slice(1).map((column, i) => ({
      labels: [...labels, ...labelsOf(listOf(node.series)[i]), ...(columns.length > 2 ? [`#${i + 1}`] : [])],
      points: listOf(columns[0]).map((time, at) => ({ time, value: listOf(column)[at] })),
    }));
  }
  return Object.entries(node).flatMap(([key, inner]) => {
    const [below, points] = [runsIn(inner, labels, depth + 1), listOf(inner)];
    if (below.length > 0 || !POINTS.test(key) || !isObject(points[0]) || !leavesOf(points[0]).some(isTime))
      return below;
    if (listOf(points[0]).length !== 2) return [{ labels, points }];
    // Graphite has the value first.
    const at = isTime(listOf(points[0])[0]) ? 0 : 1;
    return [{ labels, points: points.map(listOf).map((pair) => ({ time: pair[at], value: pair[1 - at] })) }];
  });
}

function labelsOf(node: unknown): string[] {
  if (!isObject(node)) return [];
  if (!isObject(node.metric) || isObject(node.metric.labels) || isObject(node.resource))
    return Object.entries(node).flatMap(([key, value]) => (LABELS.test(key) || key === 'Id' ? leavesOf(value) : []));
  // As Prometheus writes it: `name{label="value"}`.
  const { __name__: name, ...labels } = node.metric;
  const pairs = Object.entries(labels).map(([label, value]) => `${label}="${textOf(value)}"`);
  return [`${textOf(name)}${pairs.length > 0 ? `{${pairs.sort().join(',')}}` : ''}`];
}
