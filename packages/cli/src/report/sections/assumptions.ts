import { parseDuration } from '@prescale/core';
import { gapsInWords } from '../../findings/describe.js';
import type { OfOneWorkload } from '../../findings/findings.js';
import { plural } from '../../text/format.js';
import { type Html, html } from '../html.js';
import { lengthOfTime, wallClockIn } from '../words.js';

/** What was read, in two sentences. */
export function whatWasRead({ trace, warmup, timezone }: OfOneWorkload): string {
  const [from, to] = [trace.from, trace.to].map((time) => wallClockIn(timezone).moment(Date.parse(time)));
  const steps = `${plural(trace.steps, 'step')} of ${lengthOfTime(parseDuration(trace.step))}`;
  const learning =
    warmup === '0s'
      ? 'There was no warm-up, so learning is scored too.'
      : `The first ${lengthOfTime(parseDuration(warmup))} went to warming up.`;
  return `This is a simulation over ${steps}, with ${gapsInWords(trace)}, from ${from} to ${to} (${timezone}). ${learning}`;
}

/** What the simulation takes for granted. */
export function assumptionsSection(introduction: string, assumptions: readonly string[]): Html {
  return html`<section id="assumptions">
    <h2>What this rests on</h2>
    <p>${introduction}</p>
    <ul class="notes">
      ${assumptions.map((sentence) => html`<li>${sentence}</li>`)}
    </ul>
  </section>`;
}
