import { isMixed, isNamedIn, refusal } from '../google/server.fixture.js';

export const LINK = 'https://www.googleapis.com/compute/v1/projects/demo';
const PAGE_SIZE = 4;
const ROUTE =
  /^\/compute\/v1\/projects\/demo\/zones\/([^/]+)\/(instanceGroupManagers|operations)(?:\/([^/]+))?(?:\/(\w+))?$/;

/**
 * The Compute Engine side of a fake node pool. `write(accept)` decides the fate of each write. A write shows after one
 * `step()`, and an instance runs two steps later.
 */
export function createGroups(state, write) {
  const operations = [];
  let serial = 0;
  const live = (group) => group.instances.filter(({ currentAction }) => currentAction !== 'DELETING');

  const listed = (one) => (state.linksOnlyVms && !one.instanceStatus ? { ...one, instance: undefined } : one);

  function resize(group, size) {
    group.targetSize = size;
    while (live(group).length < size) {
      const name = `gke-${state.cluster}-${state.nodePool}-${`${++serial}`.padStart(2, '0')}`;
      group.instances.push({
        name,
        instance: `${LINK}/zones/${group.zone}/instances/${name}`,
        currentAction: 'CREATING',
      });
    }
    // The oldest, which are the likeliest to be at work.
    for (const instance of live(group).slice(0, live(group).length - size)) {
      instance.currentAction = 'DELETING';
      state.takenAtRandom.push(instance.name);
    }
  }

  function remove(group, isGoing) {
    for (const instance of live(group).filter(isGoing)) {
      instance.currentAction = 'DELETING';
      group.targetSize--;
    }
  }

  function advance(instance, { zone }) {
    const code = state.creationErrors[zone] ?? state.creationErrors['*'];
    if (instance.instanceStatus) Object.assign(instance, { currentAction: 'NONE', instanceStatus: 'RUNNING' });
    else if (!code) Object.assign(instance, { instanceStatus: 'STAGING', lastAttempt: undefined });
    else instance.lastAttempt = { errors: { errors: [{ code, message: 'Creation failed' }] } };
  }

  function step() {
    for (const group of state.groups) {
      group.instances = live(group);
      for (const instance of group.instances) advance(instance, group);
    }
    for (const { view, apply } of operations.filter(({ view }) => view.status !== 'DONE')) {
      view.status = 'DONE';
      apply();
    }
  }

  function start(query, apply) {
    const clientOperationId = query.get('requestId');
    const repeated = operations.find(({ view }) => view.clientOperationId === clientOperationId);
    if (repeated) return { body: repeated.view };
    const view = { name: `operation-${operations.length}`, status: 'RUNNING', clientOperationId };
    operations.push({ view, apply });
    return { body: view };
  }

  function page(key, items, query) {
    const end = Number(query.get('pageToken')) + PAGE_SIZE;
    const nextPageToken = end < items.length ? `${end}` : undefined;
    return { body: items.length > 0 ? { [key]: items.slice(end - PAGE_SIZE, end), nextPageToken } : {} };
  }

  function handle({ method, url, body }) {
    const [, zone, kind, name, verb = ''] = ROUTE.exec(url.pathname) ?? [];
    const query = url.searchParams;
    if (kind === 'operations') {
      if (!name && state.listingRefusal) return state.listingRefusal;
      const views = operations.map(({ view }) => view);
      const isAsked = (view) => query.get('filter') === `clientOperationId = "${view.clientOperationId}"`;
      return name ? { body: views.find((view) => view.name === name) } : page('items', views.filter(isAsked), query);
    }
    const group = state.groups.find((each) => each.zone === zone && each.name === name);
    switch (group && `${method} ${verb}`) {
      case 'GET ':
        return { body: { name, targetSize: group.targetSize } };
      case 'POST listManagedInstances':
        return page('managedInstances', group.instances.map(listed), query);
      case 'POST resize':
        return write(() => start(query, () => resize(group, Number(query.get('size')))));
      case 'POST deleteInstances':
        if (isMixed(body.instances)) return refusal(400, 'invalid');
        return write(() => start(query, () => remove(group, (one) => isNamedIn(body.instances, listed(one)))));
      default:
        return refusal(404, 'notFound');
    }
  }

  function add(zone, size, colour = 'blue') {
    const group = { zone, colour, name: `gke-${state.nodePool}-${colour}-grp`, targetSize: 0, instances: [] };
    state.groups.push(group);
    resize(group, size);
  }

  return { add, resize, remove, live, step, handle };
}
