import { expect, it } from 'vitest';
import { describeWith } from '../programs/process.fixture.js';
import { alertRules, ALERTS, manual, run, scopeOfTest } from './chart.fixture.js';

const MINUTES = 250;
const steady = (value: number) => `${value}x${MINUTES}`;
const rising = (perMinute: number) => `0+${perMinute}x${MINUTES}`;
/** One event, in the tenth minute. */
const once = `0x9 1x${MINUTES - 10}`;

const COPY = { namespace: 'prescale' };
const LLAMA = { ...COPY, workload: 'llama' };
const ofCopy = (name: string, instance = 'a') => `${name}{job="prescale",namespace="prescale",instance="${instance}"}`;
const of = (name: string, labels = '', instance = 'a') =>
  ofCopy(`prescale_${name}`, instance).replace('}', `,workload="llama",${labels}}`);

/** All is well, with the passing trouble of an ordinary day, and a second copy that is down. */
const WELL = {
  [ofCopy('up')]: steady(1),
  [ofCopy('up', 'b')]: steady(0),
  [ofCopy('prescale_controller_failures_total')]: once,
  [ofCopy('prescale_config_last_reload_successful')]: steady(1),
  [ofCopy('prescale_config_restart_required')]: steady(0),
  [of('owned')]: `1x9 0 1x${MINUTES}`,
  [of('owned', '', 'b')]: steady(0),
  [of('last_tick_timestamp_seconds')]: rising(60),
  [of('interval_seconds')]: steady(60),
  [of('failures_total', 'code="write-failed"')]: once,
  [of('failures_total', 'code="save-failed"')]: once,
  [of('warnings_total', 'code="lead-too-short"')]: once,
  [of('demand_missing', 'demand="requests"')]: `0x9 1x3 0x${MINUTES}`,
  [of('shortfall_replicas')]: steady(0),
  [of('wanted_replicas')]: steady(9),
  [of('desired_replicas')]: steady(8),
  [of('binding_limit', 'limit="scaleUpPerMinute"')]: steady(1),
  [of('forecast_fallback', 'reason="warming-up"')]: steady(1),
  [of('lead_seconds')]: steady(600),
  [of('measured_lead_seconds')]: steady(620),
  [of('mode', 'mode="paused"')]: `1x60 0x${MINUTES}`,
  [of('mode', 'mode="active"')]: `0x60 1x${MINUTES}`,
  // For 150 minutes, of which the first hour is in the pause.
  [of('goal_missed', 'cause="not-ready"')]: '1x150',
};

/** The alert, the minute by which it fires, the one series that differs, and its labels. */
const FAULTS = [
  ['Down', 6, ofCopy('up'), steady(0), {}],
  ['WorkloadUnowned', 6, of('owned'), steady(0), LLAMA],
  ['TicksStalled', 12, of('last_tick_timestamp_seconds'), steady(0), LLAMA],
  ['CannotScale', 10, of('failures_total', 'code="write-failed"'), rising(1), LLAMA],
  ['DemandMissing', 11, of('demand_missing', 'demand="requests"'), steady(1), LLAMA],
  ['Shortfall', 11, of('shortfall_replicas'), steady(2), LLAMA],
  ['AtLimit', 16, of('binding_limit', 'limit="budget:all"'), steady(1), { ...LLAMA, limit: 'budget:all' }],
  ['GoalMissed', 182, of('goal_missed', 'cause="spikes"'), '_x150 1x99', LLAMA],
  ['Overruled', 41, of('warnings_total', 'code="hpa-floor-reverted"'), '_x40 1x9', LLAMA],
  ['Overruled', 61, of('warnings_total', 'code="replicas-overwritten"'), '1x59 2x9', LLAMA],
  ['StateNotSaved', 30, of('failures_total', 'code="save-failed"'), '0x9 1x9 2x9 3x9', LLAMA],
  ['ControllerFailing', 22, ofCopy('prescale_controller_failures_total'), rising(1), COPY],
  ['ConfigNotInForce', 6, ofCopy('prescale_config_last_reload_successful'), steady(0), COPY],
  ['ConfigNotInForce', 6, ofCopy('prescale_config_restart_required'), steady(1), COPY],
  ['ForecastUnused', 121, of('forecast_fallback', 'reason="inaccurate"'), steady(1), LLAMA],
  ['LeadTooShort', 61, of('measured_lead_seconds'), steady(900), LLAMA],
  ['LeftPaused', 241, of('mode', 'mode="paused"'), steady(1), LLAMA],
] as const;

const inputOf = (all: object) => Object.entries(all).map(([series, values]) => ({ series, values }));

function promtoolTest(...tests: object[]) {
  const file = scopeOfTest().write('tests.yaml', { rule_files: [ALERTS], evaluation_interval: '1m', tests });
  return run('promtool', ['test', 'rules', file]);
}

describeWith(['promtool'], 'the alerts', () => {
  it('are valid, and each has a test and an entry in the runbook', async () => {
    expect(await run('promtool', ['check', 'rules', ALERTS])).toContain('SUCCESS');
    const rules = alertRules();
    expect(new Set(FAULTS.map(([name]) => `Prescale${name}`))).toEqual(new Set(rules.map(({ alert }) => alert)));
    for (const { alert, annotations } of rules) {
      expect(annotations.runbook_url).toBe(`docs/runbook.md#${alert.toLowerCase()}`);
      expect(manual('runbook')).toContain(`\n### ${alert}\n`);
    }
  });

  it('never fire while all is well', async () => {
    const expr = `count_over_time(ALERTS{alertstate="firing"}[${MINUTES}m])`;
    const promql_expr_test = [{ expr, eval_time: `${MINUTES}m`, exp_samples: [] }];
    expect(await promtoolTest({ interval: '1m', input_series: inputOf(WELL), promql_expr_test })).toContain('SUCCESS');
  });

  it('each fire for their own fault, alone', async () => {
    const tests = FAULTS.map(([name, minute, series, values, labels]) => {
      const pairs = Object.entries({ alertname: `Prescale${name}`, ...labels }).map(([key, is]) => `${key}="${is}"`);
      const expr = 'count without (severity, alertstate) (ALERTS{alertstate="firing"})';
      const exp_samples = [{ labels: `{${pairs.join()}}`, value: 1 }];
      const promql_expr_test = [{ expr, eval_time: `${minute}m`, exp_samples }];
      return { interval: '1m', input_series: inputOf({ ...WELL, [series]: values }), promql_expr_test };
    });
    expect(await promtoolTest(...tests)).toContain('SUCCESS');
  });
});
