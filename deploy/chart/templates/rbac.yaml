{{- if .Values.rbac.create }}
{{- $rbac := .Values.rbac }}
{{- $namespaces := $rbac.namespaces | default (list .Release.Namespace) }}
{{- $config := include "prescale.config" . | fromYaml }}

{{- /* The rules that the backends need, by namespace. */}}
{{- $needs := dict }}
{{- $everywhere := "" }}
{{- range (include "prescale.backends" . | fromYaml).list }}
  {{- $everywhere = print $everywhere (include "prescale.backendClusterRules" .) }}
  {{- if eq .type "karpenter" }}
    {{- /* Its stockouts are Events about objects with no namespace, which go to this one. */}}
    {{- $_ := set $needs "default" (print (get $needs "default") "\n- { apiGroups: [''], resources: [events], verbs: [list, watch] }") }}
  {{- end }}
  {{- $isRecord := has .type (list "gke" "ack") }}
  {{- $namespace := ternary (.options.recordNamespace | default "default") .options.namespace $isRecord }}
  {{- $_ := set . "marksPods" $rbac.markIdlePods }}
  {{- $rules := include "prescale.backendRules" (set . "targets" (include "prescale.targets" (set . "listed" $rbac.targets) | fromYamlArray)) }}
  {{- if and $rules (has $namespace $namespaces) }}
    {{- $_ := set $needs $namespace (print (get $needs $namespace) $rules) }}
  {{- else if and $namespace (not $isRecord) }}
    {{- fail (printf "A backend (%s) is in the namespace %s. Add that to rbac.namespaces" .type $namespace) }}
  {{- end }}
{{- end }}
{{- with $config.discovery }}
  {{- $rules := include "prescale.discoveryRules" (dict "discovery" . "listed" $rbac.targets "marksPods" $rbac.markIdlePods) }}
  {{- range required "config.discovery.namespaces is required" .namespaces }}
    {{- $_ := set $needs . (print (get $needs .) $rules) }}
  {{- end }}
{{- end }}
{{- range $namespace, $rules := $needs }}
  {{- include "prescale.grant" (dict "root" $ "name" (include "prescale.qualifiedName" $) "namespace" $namespace "rules" $rules) }}
{{- end }}

{{- with $config.ownership.leases }}
  {{- $rules := "- { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, create, patch, delete] }" }}
  {{- include "prescale.grant" (dict "root" $ "name" (print (include "prescale.qualifiedName" $) "-leases") "namespace" .namespace "rules" $rules) }}
{{- end }}

{{- with $config.store.clusterStore }}
  {{- $rules := "- { apiGroups: [''], resources: [configmaps], verbs: [get, list, create, patch, delete] }" }}
  {{- include "prescale.grant" (dict "root" $ "name" (print (include "prescale.qualifiedName" $) "-store") "namespace" .namespace "rules" $rules) }}
{{- end }}

{{- if or $config.pools $rbac.readNodes $rbac.drainNodes $everywhere }}
  {{- include "prescale.grant" (dict "root" . "name" (include "prescale.qualifiedName" .) "rules" (print (include "prescale.nodeRules" $rbac) $everywhere)) }}
{{- end }}
{{- end }}
