{{- $config := include "prescale.config" . | fromYaml }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "prescale.metadata" . | nindent 2 }}
spec:
  replicas: {{ if or $config.workloads $config.discovery }}{{ .Values.replicas }}{{ else }}0{{ end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels:
      {{- include "prescale.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "prescale.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- /* These keys are read once, so only they restart the pods. The rest of the file is reloaded. */}}
        checksum/start: {{ pick $config "server" "keda" "store" "ownership" "discovery" | toJson | cat (include "prescale.servesKeda" . | empty) | sha256sum }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      {{- include "prescale.pod" . | nindent 6 }}
      containers:
        - name: prescale
          args: [run, /etc/prescale/prescale.yaml]
          {{- include "prescale.container" . | nindent 10 }}
          ports:
            - { name: http, containerPort: {{ $config.server.port }} }
            {{- if include "prescale.servesKeda" . }}
            - { name: grpc, containerPort: {{ $config.keda.port }} }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "prescale.selector" . | nindent 14 }}
