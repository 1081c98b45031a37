apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "prescale.metadata" . | nindent 2 }}
data:
  prescale.yaml: |
    {{- include "prescale.config" . | nindent 4 }}
