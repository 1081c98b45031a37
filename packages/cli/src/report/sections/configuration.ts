import type { Verdict } from '../../findings/findings.js';
import { type Html, html } from '../html.js';
import type { Subject } from '../subject.js';

const ANYWAY = ['To try it all the same', 'These settings came nearest to your goal.'] as const;
const INTRODUCTIONS: Record<Verdict['kind'], readonly [heading: string, sentence: string]> = {
  saves: ['Try it', 'These are the settings behind the figures above.'],
  retune: ANYWAY,
  keep: ANYWAY,
  'too-short': ['To watch it meanwhile', 'These are the settings that were given: none could be advised.'],
};

/** The configuration to paste. */
export function configurationSection({ findings: { verdict, configuration } }: Subject): Html {
  const [heading, sentence] = INTRODUCTIONS[verdict.kind];
  return configurationCard(heading, sentence, configuration);
}

export function configurationCard(heading: string, sentence: string, configuration: string): Html {
  return html`<section id="try">
    <h2>${heading}</h2>
    <p>
      ${sentence} They start in shadow mode, where prescale decides and changes nothing. Save them, try them with
      <code>prescale check</code>, and start with <code>prescale run</code>.
    </p>
    <div class="card">
      <div class="toolbar">
        <code>prescale.yaml</code>
        <button type="button" id="copy" aria-live="polite" data-scripted hidden>Copy</button>
      </div>
      <pre id="configuration" tabindex="0">${configuration}</pre>
    </div>
  </section>`;
}
