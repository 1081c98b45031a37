# The backend in nomad.ts, loaded by its module's name or path.
plugins: ['@prescale/examples/nomad']

workloads:
  - name: whisper
    demand:
      prometheus: { url: '${PROMETHEUS_URL}', query: 'sum(rate(whisper_requests_total[2m]))' }
    capacityPerReplica: 4
    backend:
      nomad: { url: '${NOMAD_ADDR}', token: '${NOMAD_TOKEN}', job: whisper, group: gpu }
    lead: 10m
    maxReplicas: 20
