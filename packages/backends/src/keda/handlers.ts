import type { handleUnaryCall, ServerWritableStream, status, UntypedServiceImplementation } from '@grpc/grpc-js';
import type { Advisers } from './advisers.js';
import type { GetMetricsRequest, ScaledObjectRef } from './contract.js';

type Refusal = { code: status; details: string };
type Stream = ServerWritableStream<ScaledObjectRef, { result: boolean }>;

const METRIC = 'prescale-replicas';

export interface Handlers {
  readonly methods: UntypedServiceImplementation;
  /** An open stream would keep the server from closing. */
  endStreams(): void;
}

export function createHandlers(advisers: Advisers, codes: typeof status): Handlers {
  const streams = new Set<Stream>();

  function countFor(ref: ScaledObjectRef | undefined): number | Refusal {
    const workload = ref?.scalerMetadata?.workload;
    if (!workload) return { code: codes.INVALID_ARGUMENT, details: "Set workload in the trigger's metadata" };
    const answer = advisers.ask(workload);
    if (!answer) {
      const details = `No workload named ${JSON.stringify(workload.slice(0, 100))} has the keda backend`;
      return { code: codes.NOT_FOUND, details };
    }
    if (answer.problem === undefined) return answer.count;
    return { code: codes.UNAVAILABLE, details: `The workload ${workload} ${answer.problem}` };
  }

  const IsActive: handleUnaryCall<ScaledObjectRef, object> = ({ request }, reply) => {
    const count = countFor(request);
    if (typeof count === 'number') reply(null, { result: count > 0 });
    else reply(count);
  };

  // It needs no decision: KEDA builds its HPA from this answer, and may not ask again.
  const GetMetricSpec: handleUnaryCall<ScaledObjectRef, object> = ({ request }, reply) => {
    const count = countFor(request);
    if (typeof count !== 'number' && count.code !== codes.UNAVAILABLE) reply(count);
    else reply(null, { metricSpecs: [{ metricName: METRIC, targetSize: 1, targetSizeFloat: 1 }] });
  };

  const GetMetrics: handleUnaryCall<GetMetricsRequest, object> = ({ request }, reply) => {
    const count = countFor(request.scaledObjectRef);
    const metricName = request.metricName || METRIC;
    if (typeof count !== 'number') reply(count);
    else reply(null, { metricValues: [{ metricName, metricValue: count, metricValueFloat: count }] });
  };

  function StreamIsActive(stream: Stream): void {
    let wasActive: boolean | undefined;
    const unwatch = advisers.watch(stream.request.scalerMetadata?.workload ?? '', push);
    const forget = (): void => {
      unwatch();
      streams.delete(stream);
    };
    function push(): void {
      const count = countFor(stream.request);
      if (typeof count !== 'number') return void stream.emit('error', count);
      if (count > 0 !== wasActive) stream.write({ result: (wasActive = count > 0) });
    }
    streams.add(stream.on('cancelled', forget).on('error', forget));
    push();
  }

  return {
    methods: { IsActive, StreamIsActive, GetMetricSpec, GetMetrics },
    endStreams(): void {
      for (const stream of streams) stream.emit('error', { code: codes.UNAVAILABLE, details: 'prescale is stopping' });
    },
  };
}
