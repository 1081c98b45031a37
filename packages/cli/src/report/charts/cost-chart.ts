import { type Point, replicasFor } from '../../compare/curve.js';
import type { Curve } from '../../findings/findings.js';
import { figure, percent } from '../../text/format.js';
import { type Html, html } from '../html.js';
import type { Fleet } from '../series.js';
import { briefAmount } from '../words.js';
import { chart, marker, paths, pinned, type Place, roundValues, share, type Shape } from './marks.js';

/** Each has a line style and a marker of its own, as well as a colour. */
export const SHAPE_OF = { ours: 'circle', peer: 'square', fixed: 'triangle', oracle: 'cross' } satisfies Record<
  string,
  Shape
>;

export interface Drawn {
  readonly curve: Curve;
  readonly style: keyof typeof SHAPE_OF;
}

/** One run that is singled out. */
export interface Landmark extends Point {
  readonly fleet: Fleet;
  readonly name: string;
}

/** Better service than this is drawn at the left edge. */
const FINEST = 1e-5;
/** The chart reaches this factor above and below what the curves pay at the goal, so that no tail flattens the rest. */
const REACH = 1.4;

const costOf = ({ replicas }: Point): number => replicas;
const decadeOf = (unserved: number): number => Math.log10(Math.max(FINEST, unserved));

/** Mean replicas against unserved demand, on a logarithmic axis that holds `services`, of which the first is the goal. */
export function costChart(
  drawn: readonly Drawn[],
  services: readonly number[],
  landmarks: readonly Landmark[] = [],
): Html {
  const goal = services[0]!;
  const curves = drawn.map(({ curve }) => curve.points).filter((points) => points.length > 0);
  // Each curve is in view where it comes nearest to the goal.
  const anchors = [...landmarks, ...curves.map((points) => nearest(points, goal))];
  const decades = [...services, ...anchors.map(({ unserved }) => unserved)].map(decadeOf);
  const left = Math.max(decadeOf(0), Math.floor(Math.min(...decades) - 0.6));
  const right = Math.min(0, Math.ceil(Math.max(...decades) + 0.3));

  const inView = curves.flat().filter(({ unserved }) => decadeOf(unserved) >= left && decadeOf(unserved) <= right);
  const [atGoal, costs] = [anchors.map(costOf), [...anchors, ...inView].map(costOf)];
  const cheapest = Math.max(Math.min(...costs), Math.min(...atGoal) / REACH);
  const dearest = Math.min(Math.max(...costs), Math.max(...atGoal) * REACH);
  // At least a little of the cost itself, or a difference of 1% would fill the chart.
  const margin = Math.max(0.1 * (dearest - cheapest), 0.04 * dearest) || 0.5;
  const [bottom, top] = [Math.max(0, cheapest - margin), dearest + margin];

  const xOf = (decade: number): number => (100 * (decade - left)) / (right - left);
  const yOf = (replicas: number): number => (100 * (top - replicas)) / (top - bottom);
  const placeOf = ({ unserved, replicas }: Point): Place => [xOf(decadeOf(unserved)), yOf(replicas)];
  const ticks = {
    x: Array.from({ length: right - left + 1 }, (_, index) => ({ at: xOf(left + index), label: tick(left + index) })),
    y: roundValues(bottom, top, 6).map((value) => ({ at: yOf(value), label: briefAmount(value) })),
  };
  const goalAt = share(xOf(decadeOf(goal)));
  const names = drawn.map(({ curve }) => curve.name).join(', ');
  return chart(`Mean replicas against unserved demand for ${names}`, ticks, [
    html`<line class="goal" x1="${goalAt}" x2="${goalAt}" y2="100%" />
      <text class="middle" x="${goalAt}" y="-5">goal ${percent(goal, 2)}</text>`,
    drawn.toReversed().map((each) => curveOf(each, placeOf)),
    landmarks.map((landmark) => landmarkOf(landmark, placeOf(landmark), landmarks)),
  ]);
}

function nearest(points: Curve['points'], goal: number): Point {
  const replicas = replicasFor(points, goal);
  if (replicas === undefined) return points.at(-1)!;
  return { replicas, unserved: Math.min(goal, points[0]!.unserved) };
}

function tick(decade: number): string {
  return `${decade === decadeOf(0) ? '≤' : ''}${figure(10 ** (decade + 2), Math.max(0, -decade - 2))}%`;
}

function curveOf({ curve: { name, points }, style }: Drawn, placeOf: (point: Point) => Place): Html {
  let last: Place = [Infinity, Infinity];
  const markers = points.flatMap((point) => {
    const place = placeOf(point);
    const isCrowded = Math.hypot(place[0] - last[0], place[1] - last[1]) < 5;
    if (isCrowded || place.some((at) => at < 0 || at > 100)) return [];
    last = place;
    const settings = Object.entries(point.settings).map(([setting, value]) => `\n${setting} ${value}`);
    const title = `${name}: ${figure(point.replicas, 2)} replicas, ${percent(point.unserved, 2)} unserved`;
    return [pinned(place, marker(style, SHAPE_OF[style], title + settings.join('')))];
  });
  return html`${paths(`line ${style}`, points.length > 1 ? [points.map(placeOf)] : [])}${markers}`;
}

/** Curves fall to the right, so there is room above to the right for the dearer's name, and opposite for the other. */
function landmarkOf(landmark: Landmark, place: Place, all: readonly Landmark[]): Html {
  const isDearest = landmark === all.toSorted((a, b) => b.replicas - a.replicas)[0];
  const isToRight = isDearest ? place[0] < 70 : place[0] < 45;
  const [x, y, align] = [isToRight ? 9 : -9, isDearest ? -9 : 19, isToRight ? 'start' : 'end'];
  return pinned(place, [
    marker(`landmark ${landmark.fleet}`, landmark.fleet === 'ours' ? 'ring' : 'diamond'),
    html`<text class="name ${align}" x="${x}" y="${y}">${landmark.name}</text>`,
  ]);
}
