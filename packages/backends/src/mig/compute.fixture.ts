import { loadApiChecker } from '../google/api-checker.fixture.js';
import { isMixed, isNamedIn, refusal, startGoogleServer } from '../google/server.fixture.js';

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
    description: 'Workers',
    /** The names of the instances that Compute Engine deleted by its own choice. */
    takenAtRandom: [],
  };
  let [serial, revision, writes] = [0, 0, 0];
  let refused, loss, isHung, recommendedSize;

  const live = () => state.instances.filter(({ currentAction }) => currentAction !== 'DELETING');
  const outdated = () => live().filter(({ version }) => JSON.stringify(version) !== JSON.stringify(state.versions[0]));
  const isSteered = () => state.autoscaler && state.autoscaler.autoscalingPolicy.mode !== 'OFF';
  const inZone = (zone) => live().filter(({ instance }) => instance?.includes(`/${zone}/`));
  const smallestFirst = () => zones.toSorted((a, b) => inZone(a).length - inZone(b).length);
  const isEven = () => inZone(smallestFirst().at(-1)).length - inZone(smallestFirst()[0]).length <= 1;
  const redistributes = () => regional && state.updatePolicy.instanceRedistributionType !== 'NONE';
  const fingerprint = () => btoa(`${revision}`);

  function resize(target) {
    state.targetSize = target;
    while (live().length < target) {
      const name = `gpu-${`${++serial}`.padStart(2, '0')}`;
      const instance = `${LINK}/zones/${smallestFirst()[0]}/instances/${name}`;
      state.instances.push({ name, instance, currentAction: 'CREATING', version: state.versions[0] });
    }
    // The oldest, which are the likeliest to be at work.
    while (live().length > target) take(live()[0]);
  }

  function take(instance) {
    instance.currentAction = 'DELETING';
    state.takenAtRandom.push(instance.name);
  }

  function update(instance, action) {
    const currentAction = action === 'RESTART' ? 'RESTARTING' : 'RECREATING';
    Object.assign(instance, { currentAction, instanceStatus: 'STAGING', version: state.versions[0] });
    state.restarts++;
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
      const { minNumReplicas, maxNumReplicas, mode = 'ON' } = state.autoscaler.autoscalingPolicy;
      recommendedSize = Math.min(maxNumReplicas, Math.max(minNumReplicas, state.load));
      resize(mode === 'ON' ? recommendedSize : Math.max(recommendedSize, state.targetSize));
    }
    if (redistributes() && !isEven() && live().every(({ instance }) => instance)) {
      take(inZone(smallestFirst().at(-1))[0]);
      resize(state.targetSize);
    }
    const { type, maxUnavailable, minimalAction } = state.updatePolicy;
    if (type === 'PROACTIVE') for (const one of outdated().slice(0, maxUnavailable.fixed)) update(one, minimalAction);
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
    const { description, targetSize, versions, updatePolicy } = state;
    const status = {
      autoscaler: state.autoscaler && `${LINK}/${scope}/autoscalers/auto`,
      isStable: state.instances.every(({ currentAction }) => currentAction === 'NONE'),
      versionTarget: { isReached: outdated().length === 0 },
    };
    const distributionPolicy = regional ? { zones: zones.map((zone) => ({ zone })) } : undefined;
    const policies = { updatePolicy, distributionPolicy };
    return { name: 'gpu', description, fingerprint: fingerprint(), targetSize, versions, status, ...policies };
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
        const named = () => live().filter((one) => isNamedIn(body.instances, one));
        if (isMixed(body.instances)) return refusal(400, 'invalid');
        if (named().length < body.instances.length && !body.skipInstancesOnValidationError)
          return refusal(400, 'invalid');
        return write(query, () => {
          state.targetSize -= named().length;
          named().forEach((instance) => (instance.currentAction = 'DELETING'));
        });
      }
      case 'POST group/applyUpdatesToInstances': {
        const named = () => live().filter(({ instance }) => body.instances.includes(instance));
        return write(query, () => named().forEach((instance) => update(instance, body.minimalAction)));
      }
      case 'PATCH group': {
        if (body.fingerprint !== fingerprint()) return refusal(412, 'conditionNotMet');
        const { versions = state.versions, description = state.description, updatePolicy = {} } = body;
        const type = updatePolicy.instanceRedistributionType;
        const scalesIn = state.autoscaler && (state.autoscaler.autoscalingPolicy.mode ?? 'ON') === 'ON';
        if ((type === 'NONE' && scalesIn) || (type === 'PROACTIVE' && !isEven())) return refusal(400, 'invalid');
        return write(query, () => {
          revision++;
          Object.assign(state, { versions, description });
          Object.assign(
            state.updatePolicy,
            JSON.parse(JSON.stringify(updatePolicy), (_, value) => value ?? undefined),
          );
        });
      }
      case 'GET autoscalers/auto':
        return { body: { ...state.autoscaler, recommendedSize } };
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
