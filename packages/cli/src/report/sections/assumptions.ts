import { gapsInWords } from '../../findings/describe.js';
import { plural } from '../../text/format.js';
import { type Html, html } from '../html.js';
import type { Subject } from '../subject.js';
import { lengthOfTime } from '../words.js';

/** What was read, and what the simulation takes for granted. */
export function assumptionsSection({ findings, timeline, wallClock, timeAt }: Subject): Html {
  const { trace, assumptions, capacityEstimate } = findings;
  const { stepMs } = timeline.trace;
  const warmup =
    timeline.scoredFrom > 0
      ? `The first ${lengthOfTime(timeline.scoredFrom * stepMs)} went to warming up.`
      : 'There was no warm-up, so learning is scored too.';
  const sentences = [...(capacityEstimate ? [capacityEstimate.note] : []), ...assumptions];
  return html`<section id="assumptions">
    <h2>What this rests on</h2>
    <p>
      This is a simulation over ${plural(trace.steps, 'step')} of ${lengthOfTime(stepMs)}, with ${gapsInWords(trace)},
      from ${wallClock.moment(timeAt(0))} to ${wallClock.moment(timeAt(trace.steps - 1))} (${timeline.timezone}).
      ${warmup}
    </p>
    <ul class="notes">
      ${sentences.map((sentence) => html`<li>${sentence}</li>`)}
    </ul>
  </section>`;
}
