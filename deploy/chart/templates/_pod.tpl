{{/* What the copies and the hook share. */}}
{{- define "prescale.pod" -}}
serviceAccountName: {{ include "prescale.account" . }}
enableServiceLinks: false
terminationGracePeriodSeconds: 60
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
volumes:
  - { name: config, configMap: { name: {{ include "prescale.name" . }} } }
  {{- range $i, $name := .Values.secrets.files }}
  - { name: secret-{{ $i }}, secret: { secretName: {{ quote $name }}, defaultMode: 0440 } }
  {{- end }}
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
{{- end }}

{{- define "prescale.container" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
env:
  {{- range $name, $key := .Values.secrets.env }}
  - { name: {{ quote $name }}, valueFrom: { secretKeyRef: {{ toJson $key }} } }
  {{- end }}
  {{- range .Values.env }}
  - {{ toJson . }}
  {{- end }}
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
{{- end }}
