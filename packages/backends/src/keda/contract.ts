/** A request that is about one trigger. */
export interface ScaledObjectRef {
  readonly name?: string;
  readonly scalerMetadata?: Readonly<Record<string, string>>;
}

export interface GetMetricsRequest {
  readonly scaledObjectRef?: ScaledObjectRef;
  readonly metricName?: string;
}

export const SERVICE = 'externalscaler.ExternalScaler';

type Field = { type: string; rule?: 'repeated'; keyType?: string };

/** Fields are numbered from 1, in their order. */
function message(fields: Record<string, string | Field>) {
  const numbered = Object.entries(fields).map(
    ([name, field], i) => [name, { id: i + 1, ...(typeof field === 'string' ? { type: field } : field) }] as const,
  );
  return { fields: Object.fromEntries(numbered) };
}

const call = (requestType: string, responseType: string) => ({ requestType, responseType, comment: '' });

/** KEDA's external scaler contract, in the JSON form of protobuf.js, so that no file has to ship beside the code. */
export const CONTRACT = {
  nested: {
    externalscaler: {
      nested: {
        ExternalScaler: {
          methods: {
            IsActive: call('ScaledObjectRef', 'IsActiveResponse'),
            StreamIsActive: { ...call('ScaledObjectRef', 'IsActiveResponse'), responseStream: true },
            GetMetricSpec: call('ScaledObjectRef', 'GetMetricSpecResponse'),
            GetMetrics: call('GetMetricsRequest', 'GetMetricsResponse'),
          },
        },
        ScaledObjectRef: message({
          name: 'string',
          namespace: 'string',
          scalerMetadata: { keyType: 'string', type: 'string' },
        }),
        IsActiveResponse: message({ result: 'bool' }),
        GetMetricSpecResponse: message({ metricSpecs: { rule: 'repeated', type: 'MetricSpec' } }),
        MetricSpec: message({ metricName: 'string', targetSize: 'int64', targetSizeFloat: 'double' }),
        GetMetricsRequest: message({ scaledObjectRef: 'ScaledObjectRef', metricName: 'string' }),
        GetMetricsResponse: message({ metricValues: { rule: 'repeated', type: 'MetricValue' } }),
        MetricValue: message({ metricName: 'string', metricValue: 'int64', metricValueFloat: 'double' }),
      },
    },
  },
};
