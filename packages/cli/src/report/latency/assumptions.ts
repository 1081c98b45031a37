import { gapsInWords } from '../../findings/describe.js';
import type { LatencyFindings } from '../../latency/findings.js';
import { plural } from '../../text/format.js';
import { type Html, html } from '../html.js';

/** What was read, and what the simulation takes for granted. */
export function latencyAssumptions({ trace, warmup, assumptions }: LatencyFindings): Html {
  return html`<section id="assumptions">
    <h2>What this rests on</h2>
    <p>
      This is a simulation over ${plural(trace.steps, 'step')} of ${trace.step}, with ${gapsInWords(trace)}, from
      ${trace.from} to ${trace.to}. The first ${warmup} went to warming up.
    </p>
    <ul class="notes">
      ${assumptions.map((sentence) => html`<li>${sentence}</li>`)}
    </ul>
  </section>`;
}
