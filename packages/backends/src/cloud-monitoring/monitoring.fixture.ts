import { loadApiChecker } from '../google/api-checker.fixture.js';
import { refusal, startGoogleServer } from '../google/server.fixture.js';

const checker = loadApiChecker('monitoring.v3');
const TERM = /([\w.]+)="((?:[^"\\]|\\.)*)"(?: AND |$)/gy;
const PAGE_POINTS = 3;

export const TOKEN = 'ya29.secret';

/**
 * A fake Cloud Monitoring. It filters, pages by points and takes writes, but does not align: points are served as they
 * were stored. `state.answer` replaces its answers, and `state.lastPage` is added to the last page.
 */
export async function startMonitoring() {
  const stored = new Map();
  const state = { answer: undefined, lastPage: undefined };

  function store({ metric, resource, points }) {
    const key = JSON.stringify([metric, resource]);
    if (!stored.has(key)) stored.set(key, { metric, resource, points: [] });
    stored.get(key).points.push(...points);
  }
  const timeOf = (point) => Date.parse(point.interval.endTime);

  function list(query) {
    const terms = [...query.get('filter').matchAll(TERM)];
    if (terms.map(([text]) => text).join('') !== query.get('filter')) return refusal(400, 'badRequest');
    const [start, end] = ['startTime', 'endTime'].map((name) => Date.parse(query.get(`interval.${name}`)));
    const matches = (series) =>
      terms.every(
        ([, key, text]) => key.split('.').reduce((at, part) => at?.[part], series) === text.replace(/\\(.)/g, '$1'),
      );
    const rows = [...stored.values()].filter(matches).flatMap((series) =>
      series.points
        .filter((point) => timeOf(point) > start && timeOf(point) <= end)
        .sort((a, b) => timeOf(b) - timeOf(a))
        .map((point) => ({ series, point })),
    );
    const offset = Number(query.get('pageToken'));
    const page = new Map();
    for (const { series, point } of rows.slice(offset, offset + PAGE_POINTS)) {
      page.set(series, [...(page.get(series) ?? []), point]);
    }
    const timeSeries = page.size ? [...page].map(([series, points]) => ({ ...series, points })) : undefined;
    const more = offset + PAGE_POINTS < rows.length;
    return { body: { timeSeries, ...(more ? { nextPageToken: `${offset + PAGE_POINTS}` } : state.lastPage) } };
  }

  function write({ timeSeries }) {
    const taken = timeSeries.filter(({ metric, resource, points }) => {
      const last = stored.get(JSON.stringify([metric, resource]))?.points.at(-1);
      return points.length === 1 && (!last || timeOf(points[0]) - timeOf(last) >= 5000);
    });
    taken.forEach(store);
    return taken.length === timeSeries.length ? { body: {} } : refusal(400, 'failedPrecondition');
  }

  const { endpoint, requests } = await startGoogleServer(({ method, url, headers, body }) => {
    if (headers.authorization !== `Bearer ${TOKEN}`) return refusal(401, 'authError');
    if (url.pathname !== '/v3/projects/demo/timeSeries') return refusal(404, 'notFound');
    return state.answer ?? (method === 'GET' ? list(url.searchParams) : write(body));
  }, checker);

  const credentials = { getRequestHeaders: () => ({ authorization: `Bearer ${TOKEN}` }) };
  return { state, store, stored, requests, options: { project: 'demo', endpoint, credentials } };
}
