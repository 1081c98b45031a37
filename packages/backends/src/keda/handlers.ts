import type { handleUnaryCall, ServerWritableStream, status, UntypedServiceImplementation } from '@grpc/grpc-js';
import type { Advisers } from './advisers.js';
import type { Metric } from './answer.js';
import type { GetMetricsRequest, ScaledObjectRef } from './contract.js';

type Refusal = { code: status; details: string };
type Stream = ServerWritableStream<ScaledObjectRef, { result: boolean }>;

const METRIC = 'prescale-replicas';

export interface Handlers {
  readonly methods: UntypedServiceImplementation;
  /** An open stream would keep the server from closing. */
  endStreams(): void;
}

const workloadOf = (ref: ScaledObjectRef | undefined): string => ref?.scalerMetadata?.workload ?? '';

export function createHandlers(advisers: Advisers, codes: typeof status): Handlers {
  const streams = new Set<Stream>();

  function unknown(workload: string): Refusal {
    if (!workload) return { code: codes.INVALID_ARGUMENT, details: "Set workload in the trigger's metadata" };
    const details = `No workload named ${JSON.stringify(workload.slice(0, 100))} has the keda backend`;
    return { code: codes.NOT_FOUND, details };
  }

  async function metricFor(ref: ScaledObjectRef | undefined): Promise<Metric | Refusal> {
    const workload = workloadOf(ref);
    const answer = await advisers.ask(workload, ref?.name);
    if (!answer) return unknown(workload);
    if (!('problem' in answer)) return answer;
    return { code: codes.UNAVAILABLE, details: `The workload ${workload} ${answer.problem}` };
  }

  const IsActive: handleUnaryCall<ScaledObjectRef, object> = ({ request }, reply) =>
    void metricFor(request).then((metric) =>
      'code' in metric ? reply(metric) : reply(null, { result: metric.isActive }),
    );

  // It needs no decision: KEDA builds its HPA from this answer, and may not ask again.
  const GetMetricSpec: handleUnaryCall<ScaledObjectRef, object> = ({ request }, reply) => {
    if (!advisers.has(workloadOf(request))) reply(unknown(workloadOf(request)));
    else reply(null, { metricSpecs: [{ metricName: METRIC, targetSize: 1, targetSizeFloat: 1 }] });
  };

  const GetMetrics: handleUnaryCall<GetMetricsRequest, object> = ({ request }, reply) =>
    void metricFor(request.scaledObjectRef).then((metric) => {
      if ('code' in metric) return reply(metric);
      const { count } = metric;
      const value = { metricName: request.metricName || METRIC, metricValue: count, metricValueFloat: count };
      reply(null, { metricValues: count === undefined ? [] : [value] });
    });

  function StreamIsActive(stream: Stream): void {
    let wasActive = false;
    const unwatch = advisers.watch(workloadOf(stream.request), () => void push());
    const forget = (): void => {
      unwatch();
      streams.delete(stream);
    };
    async function push(): Promise<void> {
      const metric = await metricFor(stream.request);
      if (!streams.has(stream)) return;
      if ('code' in metric) return void stream.emit('error', metric);
      // Up to KEDA 2.17 a pushed `false` scales to zero, whatever the other triggers say. Its polls see the end.
      if (metric.isActive && !wasActive) stream.write({ result: true });
      wasActive = metric.isActive;
    }
    streams.add(stream.on('cancelled', forget).on('error', forget));
    void push();
  }

  return {
    methods: { IsActive, StreamIsActive, GetMetricSpec, GetMetrics },
    endStreams(): void {
      for (const stream of streams) stream.emit('error', { code: codes.UNAVAILABLE, details: 'prescale is stopping' });
    },
  };
}
