{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "prescale.account" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "prescale.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
{{- end }}
