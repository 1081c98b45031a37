{{/* What discovery needs in each of its namespaces. Takes { discovery, listed, marksPods }. */}}
{{- define "prescale.discoveryRules" -}}
{{- $kinds := list }}
{{- range ternary .discovery.kinds (list (dict "kind" "Deployment") (dict "kind" "StatefulSet")) (hasKey .discovery "kinds") }}
  {{- $kinds = concat $kinds (include "prescale.resource" . | fromYamlArray) }}
{{- end }}
{{- range $type := list "hpa" "scale" }}
  {{- include "prescale.backendRules" (dict "type" $type "options" dict "marksPods" $.marksPods "targets" (concat $.listed $kinds)) }}
{{- end }}
{{- range append $kinds (dict "apiGroup" "autoscaling" "resource" "horizontalpodautoscalers") }}
- { apiGroups: [{{ quote .apiGroup }}], resources: [{{ .resource }}], verbs: [list, watch] }
{{- end }}
{{- end }}
