/** Labels that differ between the copies of one series in a store that several Prometheus servers write to. */
const COPY = ['endpoint', 'prometheus', 'prometheus_replica'];
/** Labels that differ between two ways of scraping one pod, such as two Services, or a Service and a PodMonitor. */
const ROUTE = 'job, service';
/** Labels that tell apart two pods of one name, or two servers in one pod. */
const PLACE = 'cluster, cluster_name, location, namespace, model_name';

/** How an exporter's series are shaped. */
export interface Shape {
  /** The labels that may name the pod, the surest last. Default: `pod`. */
  readonly podLabels?: readonly string[];
  /** Labels under which one pod reports the same work several times. Default: none. */
  readonly repeatedBy?: readonly string[];
}

/** Writes PromQL for the sum of an expression over a workload's pods. */
export type Summing = (expression: string, shape?: Shape) => string;

/** A pod that is scraped twice counts once. */
export const sumOnce: Summing = (expression, shape) => `sum(${byPod(expression, shape)})`;

/** The label under which `sumByPod` names each pod. */
export const POD_LABEL = 'prescale_pod';

/** Each pod's part of `sumOnce`. */
export const sumByPod: Summing = (expression, shape) => `sum by (${POD_LABEL}) (${byPod(expression, shape)})`;

/** The same as `sumOnce` where there is one route, for a tenth of the server's work. */
export const sumOfOneRoute: Summing = (expression, { repeatedBy } = {}) =>
  repeatedBy ? `sum(max without (${repeatedBy.join(', ')}) (${expression}))` : `sum(${expression})`;

/** PromQL for the number of routes by which the series of `expression` come. */
export const countRoutes = (expression: string): string =>
  `count(group by (${ROUTE}, ${COPY.join(', ')}) (${expression}))`;

/** PromQL for the number of pods that `expression` has series of. */
export const countPods = (expression: string): string => `count(${byPod(expression)})`;

/** Each route's series are added up before the routes are compared, so no label of the exporter's needs to be known. */
function byPod(expression: string, { podLabels = ['pod'], repeatedBy = [] }: Shape = {}): string {
  const distinct = `max without (${[...COPY, ...repeatedBy].join(', ')}) (${expression})`;
  // Outside Kubernetes there is no pod, and the address stands for it.
  const named = ['instance', ...podLabels].reduce(
    (inner, label) => `label_replace(${inner}, "${POD_LABEL}", "$1", "${label}", "(.+)")`,
    distinct,
  );
  return `max without (${ROUTE}) (sum by (${ROUTE}, ${PLACE}, ${POD_LABEL}) (${named}))`;
}
