# Celery workers on Compute Engine. What us-central1 has no GPUs for is ordered from us-east4.
workloads:
  - name: render
    # Tasks that are running or waiting. The workers also say which machines are busy, and those are never deleted.
    demand: &workers
      celery: { broker: '${BROKER_URL}', queues: [render] }
    capacityPerReplica: 1 # the worker's --concurrency
    backend:
      spill:
        backends:
          - mig: { project: acme, region: us-central1, name: render, busyHosts: *workers }
          - mig: { project: acme, region: us-east4, name: render, busyHosts: *workers }
    lead: 10m
    minReplicas: 0
    maxReplicas: 70
    # A task that finds no worker only waits, so the quantile is all the headroom there is.
    targetUtilization: 1
    quantile: 0.9
