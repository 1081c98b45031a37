import { loadApiChecker } from '../google/api-checker.fixture.js';
import { refusal, startGoogleServer } from '../google/server.fixture.js';

const checker = loadApiChecker('compute.v1');
const LINK = 'https://www.googleapis.com/compute/v1/projects/demo';
const PAGE_SIZE = 4;

const REFUSALS = {
  'rate-limited': refusal(403, 'rateLimitExceeded', "Quota exceeded for quota metric 'Queries'"),
  busy: refusal(400, 'resourceNotReady'),
  'permission-denied': refusal(403, 'forbidden', "Required 'compute.instanceGroupManagers.update' permission"),
  quota: refusal(403, 'quotaExceeded'),
  stockout: refusal(503, 'ZONE_RESOURCE_POOL_EXHAUSTED'),
};

/**
 * A fake Compute Engine with one group. Time passes only by `step()`: a write shows after one step (at once with
 * `eager`), and an instance is ready two steps later. `options` is what `mig` needs to reach it.
 */
export async function startCompute({
  regional = false,
  region = 'us',
  size = 3,
  autoscaler = undefined,
  eager = false,
} = {}) {
  const zones = regional ? ['us-a', 'us-b', 'us-c'] : ['us-a'];
  const scope = regional ? `regions/${region}` : 'zones/us-a';
  const operations = [];
  const state = {
    targetSize: size,
    instances: [],
    versions: [{ instanceTemplate: `${LINK}/global/instanceTemplates/v1` }],
    updatePolicy: { type: 'OPPORTUNISTIC' },
    autoscaler: autoscaler && { name: 'auto', description: 'Ours', autoscalingPolicy: { ...autoscaler } },
    /** What the autoscaler's own signals ask for. */
    load: 0,
    /** While set, creating an instance fails with this code. */
    creationError: undefined,
    /** The next operation fails with this code. */
    operationError: undefined,
    restarts: 0,
  };
  let [serial, revision, writes] = [0, 0, 0];
  let refused, loss, isHung;

  const live = () => state.instances.filter(({ currentAction }) => currentAction !== 'DELETING');
  const outdated = () => live().filter(({ version }) => JSON.stringify(version) !== JSON.stringify(state.versions[0]));
  const isSteered = () => state.autoscaler && state.autoscaler.autoscalingPolicy.mode !== 'OFF';
  const fingerprint = () => btoa(`${revision}`);

  function resize(target) {
    state.targetSize = target;
    while (live().length < target) {
      const name = `gpu-${`${++serial}`.padStart(2, '0')}`;
      const instance = `${LINK}/zones/${zones[serial % zones.length]}/instances/${name}`;
      state.instances.push({ name, instance, currentAction: 'CREATING', version: state.versions[0] });
    }
    // The oldest, which are the likeliest to be at work.
    while (live().length > target) live()[0].currentAction = 'DELETING';
  }

  function advance(instance) {
    if (instance.currentAction === 'NONE') return;
    if (instance.instanceStatus) Object.assign(instance, { currentAction: 'NONE', instanceStatus: 'RUNNING' });
    else if (!state.creationError) Object.assign(instance, { instanceStatus: 'STAGING', lastAttempt: undefined });
    else instance.lastAttempt = { errors: { errors: [{ code: state.creationError, message: 'Creation failed' }] } };
  }

  function finish(operation) {
    const code = state.operationError;
    state.operationError = undefined;
    operation.view.status = 'DONE';
    if (!code) return operation.apply();
    Object.assign(operation.view, { httpErrorStatusCode: 403, error: { errors: [{ code, message: 'It failed' }] } });
  }

  function step() {
    state.instances = live();
    state.instances.forEach(advance);
    operations.filter(({ view }) => view.status !== 'DONE').forEach(finish);
    if (isSteered()) {
      const { minNumReplicas, maxNumReplicas } = state.autoscaler.autoscalingPolicy;
      resize(Math.min(maxNumReplicas, Math.max(minNumReplicas, state.load)));
    }
    if (state.updatePolicy.type !== 'PROACTIVE') return;
    for (const instance of outdated().slice(0, state.updatePolicy.maxUnavailable.fixed)) {
      const currentAction = state.updatePolicy.minimalAction === 'RESTART' ? 'RESTARTING' : 'RECREATING';
      Object.assign(instance, { currentAction, instanceStatus: 'STAGING', version: state.versions[0] });
      state.restarts++;
    }
  }

  function write(query, apply) {
    writes++;
    if (refused) return refused;
    const lost = loss;
    loss = undefined;
    if (lost === 'request') return 'drop';
    const clientOperationId = query.get('requestId') ?? undefined;
    let operation = clientOperationId && operations.find(({ view }) => view.clientOperationId === clientOperationId);
    if (!operation) {
      operation = { apply, view: { name: `operation-${operations.length}`, status: 'RUNNING', clientOperationId } };
      operations.push(operation);
      if (eager) finish(operation);
    }
    return lost ? 'drop' : { body: operation.view };
  }

  function group() {
    const { targetSize, versions, updatePolicy } = state;
    const status = {
      autoscaler: state.autoscaler && `${LINK}/${scope}/autoscalers/auto`,
      isStable: state.instances.every(({ currentAction }) => currentAction === 'NONE'),
      versionTarget: { isReached: outdated().length === 0 },
    };
    const distributionPolicy = regional ? { zones: zones.map((zone) => ({ zone })) } : undefined;
    return { name: 'gpu', fingerprint: fingerprint(), targetSize, versions, updatePolicy, status, distributionPolicy };
  }

  function page(key, items, query) {
    const from = Number(query.get('pageToken'));
    const nextPageToken = from + PAGE_SIZE < items.length ? `${from + PAGE_SIZE}` : undefined;
    return { body: items.length === 0 ? {} : { [key]: items.slice(from, from + PAGE_SIZE), nextPageToken } };
  }

  function handle({ method, url, headers, body }) {
    if (isHung) return 'hang';
    if (headers.authorization !== 'Bearer fake-token') return refusal(401, 'authError');
    const query = url.searchParams;
    const path = url.pathname.replace(`/compute/v1/projects/demo/${scope}/`, '');
    switch (`${method} ${path.replace('instanceGroupManagers/gpu', 'group')}`) {
      case 'GET group':
        return { body: group() };
      case 'POST group/listManagedInstances':
        return page('managedInstances', state.instances, query);
      case 'POST group/resize':
        if (isSteered()) return refusal(412, 'conditionNotMet', 'Resizing of autoscaled groups is not allowed');
        return write(query, () => resize(Number(query.get('size'))));
      case 'POST group/deleteInstances': {
        const named = () =>
          live().filter(({ name, instance }) =>
            body.instances.includes(instance ?? `zones/${zones[0]}/instances/${name}`),
          );
        if (named().length < body.instances.length && !body.skipInstancesOnValidationError)
          return refusal(400, 'invalid');
        return write(query, () => {
          state.targetSize -= named().length;
          named().forEach((instance) => (instance.currentAction = 'DELETING'));
        });
      }
      case 'PATCH group':
        if (body.fingerprint !== fingerprint()) return refusal(412, 'conditionNotMet');
        return write(query, () => {
          revision++;
          state.versions = body.versions;
          const patch = JSON.parse(JSON.stringify(body.updatePolicy), (_, value) => value ?? undefined);
          Object.assign(state.updatePolicy, patch);
        });
      case 'GET autoscalers/auto':
        return { body: state.autoscaler };
      case 'PATCH autoscalers': {
        const { minNumReplicas, maxNumReplicas } = body.autoscalingPolicy;
        if (query.get('autoscaler') !== 'auto' || !(maxNumReplicas >= minNumReplicas)) return refusal(400, 'invalid');
        return write(query, () => {
          state.autoscaler.description = body.description;
          Object.assign(state.autoscaler.autoscalingPolicy, body.autoscalingPolicy);
        });
      }
      case 'GET operations': {
        const matches = (view) => query.get('filter') === `clientOperationId = "${view.clientOperationId}"`;
        return page('items', operations.map(({ view }) => view).filter(matches), query);
      }
      default: {
        const operation = operations.find(({ view }) => method === 'GET' && path === `operations/${view.name}`);
        return operation ? { body: operation.view } : refusal(404, 'notFound');
      }
    }
  }

  function settle() {
    for (let i = 0; i < 20; i++) step();
  }

  resize(size);
  settle();
  const { endpoint, requests } = await startGoogleServer(handle, checker);
  const credentials = { getRequestHeaders: async () => new Headers({ authorization: 'Bearer fake-token' }) };
  return {
    options: {
      project: 'demo',
      name: 'gpu',
      ...(regional ? { region } : { zone: 'us-a' }),
      endpoint,
      credentials,
    },
    state,
    requests,
    step,
    settle,
    names: () => live().map(({ name }) => name),
    machines: () => live().length,
    writes: () => writes,
    loseNextAnswer: () => void (loss = 'answer'),
    loseNextRequest: () => void (loss = 'request'),
    hang: () => void (isHung = true),
    refuseWrites: (code) => void (refused = REFUSALS[code]),
  };
}
