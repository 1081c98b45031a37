# What prescale.yaml scales. The pool reads from the pod template what a replica needs.
apiVersion: apps/v1
kind: Deployment
metadata: { name: llama, namespace: ml }
spec:
  selector: { matchLabels: { app: llama } }
  template:
    metadata: { labels: { app: llama } }
    spec:
      nodeSelector: { cloud.google.com/gke-nodepool: l4 }
      containers:
        - name: vllm
          image: vllm/vllm-openai
          args: [--model=meta-llama/Llama-3.2-3B-Instruct, --max-model-len=8192, --max-num-seqs=16]
          envFrom: [{ secretRef: { name: hugging-face } }] # HF_TOKEN
          resources: { requests: { cpu: 2 }, limits: { nvidia.com/gpu: 1 } }
          readinessProbe: { httpGet: { path: /health, port: 8000 } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: llama, namespace: ml }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: llama }
  minReplicas: 1
  maxReplicas: 20
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
