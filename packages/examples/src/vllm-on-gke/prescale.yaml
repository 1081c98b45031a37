# vLLM on GKE. One forecast orders the nodes 20 minutes before a rush, and the pods 5 minutes before it.
pools:
  - name: l4
    backend:
      gke: { project: acme, location: us-central1-a, cluster: prod, nodePool: l4 }
    lead: 15m # from ordering a node until its driver is installed
    minNodes: 1
    maxNodes: 10

workloads:
  - name: llama
    pool: l4
    demand:
      # Requests that are running or waiting.
      prometheus:
        {
          url: '${PROMETHEUS_URL}',
          preset: vllm,
          labels: { namespace: ml, model_name: meta-llama/Llama-3.2-3B-Instruct },
        }
    capacityPerReplica: 16 # vLLM's --max-num-seqs
    backend:
      hpa: { namespace: ml, name: llama } # prescale raises its floor, and it stays as the safety net
    lead: 5m # from ordering a pod until the model is loaded, given a node
    maxReplicas: 20
