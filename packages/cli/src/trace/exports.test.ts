import { describe, expect, it } from 'vitest';
import { file, iso, MINUTE, plain, read, refused, START } from './reading.fixture.js';

// Each file here imitates the shape that its tool writes.

describe('half a request a second', () => {
  const each = (row) => Array.from({ length: 150 }, (_, i) => row(START + 2000 * i, 2 * i)).flat();
  const csv = (header, row) => file(header, each(row));
  const json = (row) =>
    each(row)
      .map((one) => JSON.stringify(one))
      .join('\n');
  const K6 = ['http_reqs', 'http_req_duration', 'data_sent', 'iterations'];
  const point = (time) => (metric) => ({
    metric,
    type: 'Point',
    data: { time: iso(time), value: 1, tags: { status: '200' } },
  });
  const common = (time) =>
    `192.0.2.1 - - [13/Jan/2025:${plain(time).slice(11)} +0000] "GET /a?b=\\"c,d HTTP/1.1" 200 -`;
  const BURST = 'Timestamp,Model,Request tokens,Response tokens,Total tokens,Log Type';
  const [IN_S, IN_MS] = [{ timeUnit: 's' }, { timeUnit: 'ms' }];

  it.each([
    [
      'k6',
      csv('metric_name,timestamp,metric_value,status', (time) => K6.map((one) => `${one},${time / 1000},1.000000,200`)),
    ],
    [
      "k6's JSON",
      `{"type":"Metric","data":{"name":"http_reqs"},"metric":"http_reqs"}\n${json((time) => K6.map(point(time)))}`,
    ],
    ['a common log', each(common).join('\n')],
    ['a combined log', each((time) => `${common(time)} "-" "client/1.0 (Linux; x64)"`).join('\n')],
    ['JMeter', csv('timeStamp,elapsed,label,responseCode,grpThreads', (time, s) => `${time},${s},chat,200,5`)],
    ['hey', csv('response-time,DNS+dialup,status-code,offset', (_, s) => `0.0500,0.0010,200,${s}.0016`)],
    ["vegeta's JSON", json((time, seq) => ({ seq, code: 200, timestamp: iso(time), latency: 2e9, method: 'GET' }))],
    [
      'Locust',
      csv('Timestamp,User Count,Type,Name,Requests/s,50%', (t) => [
        `${t / 1e3},5,GET,/a,0.2,9`,
        `${t / 1e3},5,,Aggregated,0.5,N/A`,
      ]),
      { step: '1m' },
    ],
  ])('is read from %s', async (_, content, options) => {
    expect([...(await read(content, options)).trace.values]).toEqual(Array(5).fill(0.5));
  });

  it.each([
    ['Mooncake', json((_, s) => ({ timestamp: 1000 * s, input_length: 45_000 + s, output_length: 50 })), IN_MS],
    ['BurstGPT', csv(BURST, (_, s) => `${45_000 + s},ChatGPT,472,18,490,API log`), IN_S],
    [
      'Bailian',
      json((_, s) => ({ chat_id: s, timestamp: 45_000.114 + s, input_length: 9, output_length: 5, turn: 1 })),
      IN_S,
    ],
    [
      'vegeta',
      each((time, s) => `${time}000000,200,1900000000,0,12,,,,${s},GET,http://a/,`).join('\n'),
      { rows: 'requests' },
    ],
    [
      'other metrics',
      csv('time,metric,ms', (time) => K6.map((one) => `${time},${one},1`)),
      { where: ['metric=http_reqs'], rows: 'requests' },
    ],
  ])('is read from %s, with the flag that a message names', async (_, content, options) => {
    expect(await refused(content)).toMatch(
      options.timeUnit ? '--time-unit s or ms' : /--rows requests|--where|--column/,
    );
    expect([...(await read(content, options)).trace.values]).toEqual(Array(5).fill(0.5));
  });

  it('is read from k6 with the rows named', async () => {
    const k6 = csv('METRIC_NAME,timestamp,metric_value', (time) => K6.map((one) => `${one},${time},1`));
    expect((await read(k6, { where: ['metric_name=http_reqs'] })).trace.values[1]).toBe(0.5);
    expect(await refused(k6, { where: ['metric_name=vus'] })).toMatch(/no row has metric_name=vus/);
  });

  it('is not guessed where a series fits too', async () => {
    const uneven = csv('time,pod,inflight', (time, s) => `${time + ((s * s) % 19) * 99},a,${s}`);
    for (const content of [uneven, csv('time,status', (_, s) => `${START + 5000 * s},200`)])
      expect(await refused(content)).toMatch(/may be a log or a series/);
  });
});

describe('the export of a monitoring service', () => {
  const TIMES = Array.from({ length: 12 }, (_, t) => START + t * MINUTE);
  const at = (point) => TIMES.map((time, t) => point(iso(time), t + 1, time));
  const [values, pairs] = [at((_, value) => value), at((_, value, ms) => [ms, value])];
  const gauge = (endTime, value, ms) => ({
    interval: { startTime: iso(ms - MINUTE), endTime },
    value: { int64Value: `${value}` },
  });
  const azure = (value) => ({
    metadatavalues: [{ name: { value: 'pod' }, value }],
    data: at((timeStamp, total) => ({ timeStamp, total })),
  });
  const influx = (pod, table) =>
    at((time, value) => `,,${table},${iso(START)},${iso(START + 1e6)},${time},${value},rps,llm,${pod}`);
  const INFLUX =
    '#group,false,false,true,true,false,false,true,true,true\n#default,_result,,,,,,,,\n,result,table,_start,_stop,_time,_value,_field,_measurement,pod';

  it.each(
    Object.entries({
      'get-metric-data': (pods) => ({
        MetricDataResults: pods.map((Label, i) => ({ Id: `m${i}`, Label, Timestamps: TIMES.map(iso), Values: values })),
      }),
      'Cloud Monitoring': (pods) => ({
        timeSeries: pods.map((pod) => ({
          metric: { type: 'rps' },
          resource: { labels: { pod } },
          points: at(gauge).reverse(),
        })),
      }),
      'Datadog v1': (pods) => ({
        status: 'ok',
        series: pods.map((pod) => ({ metric: 'rps', scope: `pod:${pod}`, start: START, pointlist: pairs })),
      }),
      'Datadog v2': (pods) => ({
        data: {
          attributes: {
            series: pods.map((pod) => ({ group_tags: [pod] })),
            times: TIMES,
            values: pods.map(() => values),
          },
        },
      }),
      "Datadog's CSV": (pods) =>
        file(
          'query,group,time,value',
          pods.flatMap((pod) => at((time, value) => `sum:rps{*},pod:${pod},${time},${value}`)),
        ),
      'Azure Monitor': (pods) => ({ value: [{ name: { value: 'Requests' }, timeseries: pods.map(azure) }] }),
      InfluxDB: (pods) => file(INFLUX, pods.flatMap(influx)),
    }),
  )('gives one series, or names several: %s', async (_, write) => {
    const [one, two] = [['north'], ['north', 'south']].map(write).map((it) => (it.trim ? it : JSON.stringify(it)));
    const trace = { start: START, stepMs: MINUTE, values: Float64Array.from(values) };
    expect((await read(one)).trace).toEqual(trace);
    expect(await refused(two)).toMatch(/north.*south.*--column/);
    expect((await read(two, { column: 'south' })).trace).toEqual(trace);
    expect((await read(two, { column: '*' })).trace.values).toEqual(trace.values.map((value) => 2 * value));
  });

  it('asks which statistic of get-metric-statistics is the demand', async () => {
    const Datapoints = at((Timestamp, Sum) => ({ Timestamp, Sum, Average: 1, Unit: 'Count' })).reverse();
    const answer = JSON.stringify({ Label: 'RequestCount', Datapoints }, null, 4);
    expect(await refused(answer)).toMatch(/"Sum", "Average" could be the demand/);
    expect([...(await read(answer, { column: 'Sum' })).trace.values]).toEqual(values);
  });
});
