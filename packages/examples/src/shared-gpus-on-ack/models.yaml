# What shared-gpus.ts scales. The pool's nodes have the label ack.node.gpu.schedule: core_mem.
apiVersion: apps/v1
kind: Deployment
metadata: { name: ocr, namespace: vision }
spec:
  selector: { matchLabels: { app: ocr } }
  template:
    metadata: { labels: { app: ocr } }
    spec:
      nodeSelector: { ack.node.gpu.schedule: core_mem }
      containers:
        - name: ocr
          image: registry.example.com/ocr
          resources: { limits: { aliyun.com/gpu-mem: 4, aliyun.com/gpu-core.percentage: 25 } } # GiB, and % of a card
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: detector, namespace: vision }
spec:
  selector: { matchLabels: { app: detector } }
  template:
    metadata: { labels: { app: detector } }
    spec:
      nodeSelector: { ack.node.gpu.schedule: core_mem }
      containers:
        - name: detector
          image: registry.example.com/detector
          resources: { limits: { aliyun.com/gpu-mem: 14, aliyun.com/gpu-core.percentage: 50 } }
