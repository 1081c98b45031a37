apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "prescale.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "prescale.selector" . | nindent 6 }}
