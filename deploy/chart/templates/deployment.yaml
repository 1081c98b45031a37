{{- $config := include "prescale.config" . | fromYaml }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "prescale.metadata" . | nindent 2 }}
spec:
  replicas: {{ if $config.workloads }}{{ .Values.replicas }}{{ else }}0{{ end }}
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
        checksum/start: {{ pick $config "server" "keda" "store" "ownership" | toJson | cat (include "prescale.servesKeda" . | empty) | sha256sum }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: {{ include "prescale.account" . }}
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: prescale
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [run, /etc/prescale/prescale.yaml]
          env:
            {{- range $name, $key := .Values.secrets.env }}
            - { name: {{ quote $name }}, valueFrom: { secretKeyRef: {{ toJson $key }} } }
            {{- end }}
            {{- range .Values.env }}
            - {{ toJson . }}
            {{- end }}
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
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            {{- /* Whole folders: a file that is mounted with subPath never changes. */}}
            - { name: config, mountPath: /etc/prescale, readOnly: true }
            {{- range $i, $name := .Values.secrets.files }}
            - { name: secret-{{ $i }}, mountPath: /var/run/prescale/{{ $name }}, readOnly: true }
            {{- end }}
      volumes:
        - { name: config, configMap: { name: {{ include "prescale.name" . }} } }
        {{- range $i, $name := .Values.secrets.files }}
        - { name: secret-{{ $i }}, secret: { secretName: {{ quote $name }}, defaultMode: 0440 } }
        {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "prescale.selector" . | nindent 14 }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $key, $value := pick .Values "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- if $value }}
      {{ $key }}: {{ toJson $value }}
      {{- end }}
      {{- end }}
