import { hasConfiguration, type Judged } from '../../findings/findings.js';
import { type Html, html } from '../html.js';

/** The configuration to paste, unless the verdict is against it. */
export function configurationSection(findings: Judged): Html | undefined {
  if (!hasConfiguration(findings)) return undefined;
  const { verdict, configuration } = findings;
  const [heading, sentence] = verdict.run
    ? ['Try it', "These are the settings behind prescale's figures."]
    : ['To watch it meanwhile', 'These are the settings that were given: none could be advised.'];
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
