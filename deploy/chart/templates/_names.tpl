{{/* Short enough for the suffixes of Leases and snapshots. */}}
{{- define "prescale.name" -}}
{{- ternary .Release.Name (printf "%s-prescale" .Release.Name) (contains "prescale" .Release.Name) | trunc 40 | trimSuffix "-" -}}
{{- end }}

{{/* For what lies outside the release's namespace, where another release may have the same name. */}}
{{- define "prescale.qualifiedName" -}}
{{ include "prescale.name" . }}.{{ .Release.Namespace }}
{{- end }}

{{- define "prescale.account" -}}
{{- if .Values.serviceAccount.create -}}
{{ .Values.serviceAccount.name | default (include "prescale.name" .) }}
{{- else -}}
{{ required "serviceAccount.name is required when serviceAccount.create is false" .Values.serviceAccount.name }}
{{- end -}}
{{- end }}

{{- define "prescale.selector" -}}
app.kubernetes.io/name: prescale
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "prescale.labels" -}}
{{ include "prescale.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "prescale.metadata" -}}
name: {{ include "prescale.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "prescale.labels" . | nindent 2 }}
{{- end }}
