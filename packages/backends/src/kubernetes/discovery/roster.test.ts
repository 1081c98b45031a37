import { createController } from '@prescale/core/controller';
import { fakeBackend } from '@prescale/core/testing';
import { describe, expect, it } from 'vitest';
import { prometheus } from '../../prometheus/prometheus.js';
import { candidatesAmong, HPA_KIND, toFound } from './candidates.js';
import { discover } from './discover.js';
import { nextRoster } from './roster.js';

const OBJECTIVE = { 'prescale/objective': 'firstToken=2s, perToken=50ms' };
const MARK = { 'prescale/discovered': 'true' };
const SPEC = { workloads: [], budgets: ['gold', 'tin'].map((name) => ({ name, gpus: 8 })) };

const found = (kind, apiVersion, name, annotations, spec?) =>
  toFound({ metadata: { name, uid: name, annotations }, spec }, { namespace: 'ml', kind, apiVersion });
const deployment = (annotations, name = 'llama') => found('Deployment', 'apps/v1', name, annotations);
function hpa(annotations, name = 'llama', target = {}) {
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name, ...target };
  return found(HPA_KIND, 'autoscaling/v2', name, annotations, { maxReplicas: 20, scaleTargetRef });
}

/** Gives a function that takes the cluster's objects as they are now. */
function rosterWith(more = {}, rules = {}) {
  const selections = [];
  const create = (series) => {
    selections.push(series);
    return prometheus({ url: 'http://127.0.0.1:1', ...(series.labels && { preset: 'vllm' }), ...series });
  };
  const options = { namespaces: ['ml'], sources: { vllm: { create, ...rules } }, ...more };
  discover(options);
  let entries = new Map();
  return (objects, terms = {}) => {
    const setting = { spec: SPEC, options, backendOf: () => fakeBackend(), ...terms };
    const roster = nextRoster(entries, candidatesAmong(objects), setting);
    entries = roster.entries;
    createController({ ...SPEC, workloads: roster.workloads });
    return { ...roster, selections, messages: roster.faults.map(({ message }) => message) };
  };
}

describe('annotations', () => {
  it("need only an objective, beside the HPA's maximum and the operator's defaults", () => {
    const { workloads, selections } = rosterWith({ defaults: { lead: '15m', maxReplicas: 3 } })([hpa(OBJECTIVE)]);
    const objective = { firstToken: '2s', perToken: '50ms' };
    expect(workloads).toMatchObject([{ name: 'ml/llama', objective, lead: '15m', maxReplicas: 20, mode: 'active' }]);
    expect(selections).toEqual([{ labels: { namespace: 'ml', pod: expect.stringMatching(/^=~llama-/) } }]);
  });

  it("on a target go to its HPA if it has one, and give way to the HPA's own", () => {
    const next = rosterWith();
    const own = { ...OBJECTIVE, 'prescale/max-replicas': '7' };
    expect(next([deployment(own)]).workloads).toMatchObject([{ name: 'ml/deployment/llama', maxReplicas: 7 }]);
    expect(next([deployment(own), hpa({})]).workloads).toMatchObject([{ name: 'ml/llama', maxReplicas: 7 }]);
    const both = next([deployment(own), hpa(OBJECTIVE)]);
    expect(both).toMatchObject({ workloads: [{ maxReplicas: 20 }], faults: [{ object: { kind: 'Deployment' } }] });
  });

  it('are not made of prescale/mode alone', () => {
    expect(rosterWith()([hpa({ 'prescale/mode': 'paused' })])).toMatchObject({ workloads: [], faults: [] });
  });

  it.each([
    [{ 'prescale/laed': '1m' }, 'Did you mean prescale/lead?'],
    [{ 'prescale/lead': '10' }, 'prescale/lead must be a duration'],
    [{ 'prescale/min-replicas': 'two' }, 'prescale/min-replicas must be'],
    [{ 'prescale/objective': '2s' }, 'name=value pairs'],
    [{ 'prescale/events': '[{' }, 'a list in JSON'],
    [{ 'prescale/goal': 'x'.repeat(9000) }, '8192 characters'],
    [{ 'prescale/url': 'http://127.0.0.1:2' }, 'is not an option'],
    [{ 'prescale/source': 'constructor' }, 'prescale/source must be'],
    [{ 'prescale/timezone': '${TZ}' }, 'cannot refer to a variable or a file'],
    [{ 'prescale/labels': 'namespace=*' }, 'own namespace'],
    [{ 'prescale/labels': 'exported_namespace=other' }, 'own namespace'],
    [{ 'prescale/labels': '__name__=up' }, 'name=value pairs'],
    [{ 'prescale/labels': 'pod==~.*' }, 'plain text'],
    [{ 'prescale/query': 'sum(up)' }, 'is not allowed'],
    [{ 'prescale/pool': 'l4' }, 'none is'],
    [{ 'prescale/budget': 'gold' }, 'offered to this namespace: tin'],
    [{ 'prescale/budget': 'tin', 'prescale/priority': '6' }, 'at most 5'],
    [{ 'prescale/budget': 'tin', 'prescale/gpus-per-replica': '0.01' }, 'at least 1'],
  ])('with a mistake stop no other workload (%#)', (more, words) => {
    const next = rosterWith({ offers: { ml: { budgets: ['tin'], maxPriority: 5 } } });
    const sound = { ...OBJECTIVE, 'prescale/budget': 'tin', 'prescale/priority': '5' };
    const { workloads, messages } = next([hpa({ ...OBJECTIVE, ...more }, 'bad'), hpa(sound)]);
    expect([workloads.map(({ name }) => name), messages]).toEqual([['ml/llama'], [expect.stringContaining(words)]]);
  });

  it('keep their text as text in PromQL', () => {
    const [{ demand }] = rosterWith()([hpa({ ...OBJECTIVE, 'prescale/labels': 'model_name=a"} or up{b="' })]).workloads;
    expect(demand.id).toContain(String.raw`model_name="a\"} or up{b=\"", namespace="ml"}`);
  });

  it('are refused for a target that is not a plain reference, or whose pods are unknown', () => {
    const faultOf = (target) => rosterWith()([hpa(OBJECTIVE, 'llama', target)]).messages[0];
    expect(faultOf({ name: 'llama|other' })).toContain('scaleTargetRef.name must be');
    expect(faultOf({ kind: 'Model', apiVersion: 'example.com/v1' })).toContain('prescale/labels is required');
  });

  it('may hold a query where the operator allows it', () => {
    const own = { 'prescale/capacity-per-replica': '4', 'prescale/query': 'sum(x)', 'prescale/query-kind': 'backlog' };
    expect(rosterWith({}, { allowQueries: true })([hpa(own)]).workloads[0].demand.kind).toBe('backlog');
  });
});

describe('a discovered workload', () => {
  it('keeps its plugins while nothing changes, and through a mistake', () => {
    const next = rosterWith();
    const [first] = next([hpa(OBJECTIVE)]).workloads;
    expect(next([hpa({ ...OBJECTIVE, ...MARK })]).workloads[0].demand).toBe(first.demand);
    const { workloads, messages } = next([hpa({ 'prescale/objectve': 'latency=1s', ...MARK })]);
    expect([workloads[0].demand === first.demand, workloads[0].mode]).toEqual([true, 'active']);
    expect(messages[0]).toContain('The last good settings go on');
  });

  it('is handed back until its mark has gone, also by a process that never ran it', () => {
    const next = rosterWith();
    next([hpa(OBJECTIVE)]);
    expect(next([hpa(MARK)]).workloads).toMatchObject([{ mode: 'off' }]);
    expect(next([hpa({ ...MARK, ...OBJECTIVE })]).workloads).toMatchObject([{ mode: 'active' }]);
    expect(next([hpa({})]).workloads).toEqual([]);
    expect(rosterWith()([hpa(MARK)]).workloads).toMatchObject([{ name: 'ml/llama', mode: 'off' }]);
  });

  it('with no good settings holds its floor, until everything is switched off', () => {
    const [next, objects] = [rosterWith(), [hpa({ ...MARK, 'prescale/objective': 'soon' })]];
    expect(next(objects).workloads).toEqual([]);
    expect(next(objects, { mode: 'off' }).workloads).toMatchObject([{ mode: 'off' }]);
    expect(next(objects, { mode: 'active' }).workloads).toEqual([]);
  });

  it('with no good settings obeys its own switch, on the HPA or its target, and that of the defaults', () => {
    const [bad, off] = [{ ...MARK, 'prescale/objective': 'soon' }, { 'prescale/mode': 'off' }];
    const next = rosterWith();
    for (const objects of [[hpa({ ...bad, ...off })], [hpa(bad), deployment(off)]]) {
      expect(next([hpa(bad)]).workloads).toEqual([]);
      expect(next(objects).workloads).toMatchObject([{ mode: 'off' }]);
    }
    expect(rosterWith({ defaults: { mode: 'off' } })([hpa(bad)]).workloads).toMatchObject([{ mode: 'off' }]);
  });

  it('is not handed back while the defaults say shadow', () => {
    expect(rosterWith({ defaults: { mode: 'shadow' } })([hpa(MARK)]).workloads).toMatchObject([{ mode: 'shadow' }]);
  });

  it("leaves alone a floor that is not discovery's", () => {
    expect(rosterWith()([hpa({ 'prescale/floor': '5', 'prescale/original-min-replicas': '2' })]).workloads).toEqual([]);
  });

  it.each([HPA_KIND, 'Deployment'])("gives way to the host's own workload on its %s", (kind) => {
    const roster = rosterWith()([hpa({ ...OBJECTIVE, ...MARK })], {
      taken: [{ namespace: 'ml', kind, name: 'llama' }],
    });
    expect(roster).toMatchObject({ workloads: [], messages: [expect.stringContaining('already scales this')] });
  });

  it.each(['shadow', 'paused', 'off'])('obeys the mode %s for all', (mode) => {
    expect(rosterWith()([hpa(OBJECTIVE)], { mode }).workloads).toMatchObject([{ mode }]);
  });
});
