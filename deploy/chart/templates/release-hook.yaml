{{- $config := include "prescale.config" . | fromYaml }}
{{- if and .Values.releaseOnUninstall (or $config.workloads $config.discovery) }}
{{- $name := print (include "prescale.name" .) "-release" }}
{{- $hook := dict "helm.sh/hook" "pre-delete" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "prescale.labels" . | nindent 4 }}
  annotations: {{ toJson $hook }}
spec:
  backoffLimit: 0
  template:
    metadata:
      {{- /* Not the labels of the copies, by which the Service and the disruption budget select. */}}
      labels: {{ merge (dict "app.kubernetes.io/name" "prescale-release") .Values.podLabels | toJson }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      restartPolicy: Never
      {{- include "prescale.pod" . | nindent 6 }}
      containers:
        - name: release
          args: [release, /etc/prescale/prescale.yaml, --stop, {{ .Release.Namespace }}/{{ include "prescale.name" . }}]
          {{- include "prescale.container" . | nindent 10 }}
{{- if .Values.rbac.create }}
{{- /* The right to stop the copies lasts only as long as the hook. */}}
{{- $own := dict "type" "scale" "options" dict "targets" (list (dict "apiGroup" "apps" "resource" "deployments")) }}
{{- $first := merge (dict "helm.sh/hook-weight" "-1") $hook }}
{{- include "prescale.grant" (dict "root" . "name" $name "namespace" .Release.Namespace "annotations" $first "rules" (include "prescale.backendRules" $own)) }}
{{- end }}
{{- end }}
