import { figure, plural } from '../../text/format.js';
import type { Series, Fleet } from '../series.js';
import { amount, type WallClock, lengthOfTime } from '../words.js';
import { rowAt, unservedAt, timeAt } from './rows.js';

/** One step in words. */
type Explanation = Readonly<Record<'moment' | 'reason' | Fleet, string>>;

export function explain(series: Series, row: number, wallClock: WallClock): Explanation {
  const { step, demand, forecast, upper, burst } = series.columns;
  const seen = Number.isNaN(demand[row]) ? 'no data' : `demand ${amount(demand[row]!)}`;
  const foreseen = Number.isNaN(forecast[row])
    ? ''
    : `, forecast as ${amount(forecast[row]!)} to ${amount(upper[row]!)}`;
  return {
    moment: `${wallClock.moment(timeAt(series, step[row]!))}: ${seen}${foreseen}${burst[row] ? ', in a burst' : ''}`,
    reason: reasonFor(series, row),
    ours: stateOf(series, 'ours', row),
    today: stateOf(series, 'today', row),
  };
}

function reasonFor(series: Series, row: number): string {
  const { step, oursDesired, wanted, why, forecast, upper } = series.columns;
  const sentences = [`Why ${plural(oursDesired[row]!, 'replica')}? ${series.reasons[why[row]!]}.`];
  if (wanted[row] !== oursDesired[row]) sentences.push(`prescale's plan asked for ${figure(wanted[row]!)}.`);
  // What was foreseen now is kept with the step that it was for, unless that was thinned away.
  const ahead = rowAt(series, step[row]! + series.leadSteps);
  if (step[ahead] === step[row]! + series.leadSteps && !Number.isNaN(forecast[ahead])) {
    const lead = lengthOfTime(series.leadSteps * series.stepMs);
    sentences.push(`It expected ${amount(forecast[ahead]!)} to ${amount(upper[ahead]!)} in ${lead}.`);
  }
  return sentences.join(' ');
}

function stateOf(series: Series, fleet: Fleet, row: number): string {
  const [ready, desired] = [series.columns[`${fleet}Ready`][row]!, series.columns[`${fleet}Desired`][row]!];
  const short = unservedAt(series, fleet, row);
  return `${figure(ready)} ready, ${figure(desired)} chosen${short > 0 ? `, ${amount(short)} unserved` : ''}`;
}
