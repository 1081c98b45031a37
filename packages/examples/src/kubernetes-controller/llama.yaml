apiVersion: example.com/v1
kind: ModelScaler
metadata: { name: llama }
spec:
  deployment: llama
  query: sum(rate(gateway_requests_total{model="llama"}[2m]))
  capacityPerReplica: 4
  lead: 10m
  maxReplicas: 50
