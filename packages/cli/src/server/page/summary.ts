import { type Content, type Html, html } from '../../report/html.js';
import { amount } from '../../report/words.js';
import { judge } from '../../status/judge.js';
import { accountsOf, type Shown, type Standing } from '../../status/standing.js';
import { byAdvice, headlineOf } from '../../status/verdict.js';
import { accountInWords, costInWords, namesInWords } from '../../status/words.js';
import { plural } from '../../text/format.js';
import { withCode } from './with-code.js';

/** The top of the page: whether prescale helps, what it costs, and what to do. */
export function summary(standings: readonly Standing[]): Html {
  const own = standings.filter(({ owned }) => owned);
  const others = standings.length - own.length;
  const only = standings.length === 1 ? own[0] : undefined;
  const [account] = only ? accountsOf(only) : [];
  const steps = byAdvice(own).map(({ advice, names }) => {
    const whose = html`<a href="?find=${encodeURIComponent(advice)}">${namesInWords(names)}</a>: `;
    return html`<li>${!only && whose}${withCode(advice)}</li>`;
  });
  return html`<h1>${headlineOf(standings)}</h1>
    <p class="lead">
      ${only ? account && accountInWords(account, only) : [total(own, 'active'), total(own, 'shadow')]}
    </p>
    ${
      steps.length > 0 &&
      html`<div class="steps">
        <h2>What to do</h2>
        <ul>
          ${steps}
        </ul>
      </div>`
    }
    ${others > 0 && html`<p class="aside">This leaves out ${plural(others, 'workload')} that another copy runs.</p>`}`;
}

/** Misses are of different demands, so only the cost adds up. An account that is too young, or whose baseline is a guess, is left out. */
function total(own: readonly Standing[], mode: Shown['mode']): Content {
  const accounts = own
    .filter((one) => one.mode === mode && !['unsure', 'early'].includes(judge(one)))
    .flatMap(accountsOf)
    .filter((its) => its.mode === mode);
  if (accounts.length === 0) return undefined;
  const sumOf = (side: 'withPrescale' | 'without'): number =>
    accounts.reduce((sum, one) => sum + one[side].gpuHours, 0);
  const [ours, theirs] = [sumOf('withPrescale'), sumOf('without')];
  const start = mode === 'active' ? 'Where it is active, it has used' : 'In shadow mode, it would have used';
  return `${start} ${costInWords(ours, theirs)} the ${amount(theirs)} without it. `;
}
