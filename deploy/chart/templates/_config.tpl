{{/* The configuration file, with what the chart adds. */}}
{{- define "prescale.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- $place := dict "namespace" .Release.Namespace "name" (include "prescale.name" .) -}}
{{- $defaults := dict "store" (dict "clusterStore" $place) "ownership" (dict "leases" $place) -}}
{{- range $key, $value := $defaults -}}
  {{- if not (get $config $key) }}{{ $_ := set $config $key $value }}{{ end -}}
{{- end -}}
{{- range $key, $port := dict "server" 9464 "keda" 9090 -}}
  {{- $_ := set $config $key (merge (get $config $key | default dict) (dict "host" "0.0.0.0" "port" $port)) -}}
{{- end -}}
{{- /* Helm reads a bare off as false, and the off switch has to work when it is typed in a hurry. */ -}}
{{- range concat (list $config) ($config.workloads | default list) ($config.pools | default list) (list (dig "discovery" "defaults" dict $config)) -}}
  {{- if eq (toString .mode) "false" }}{{ $_ := set . "mode" "off" }}{{ end -}}
{{- end -}}
{{- toYaml $config -}}
{{- end }}

{{/* Every backend in the configuration, as { list: [{ type, options }] }, with those inside spill. */}}
{{- define "prescale.backends" -}}
{{- $found := list -}}
{{- range concat (.Values.config.workloads | default list) (.Values.config.pools | default list) -}}
  {{- $backends := dig "spill" "backends" (list .backend) .backend -}}
  {{- range dig "spill" "tiers" list .backend }}{{ $backends = append $backends .backend }}{{ end -}}
  {{- range $backends -}}
    {{- range $type, $options := . -}}
      {{- $found = append $found (dict "type" $type "options" (ternary $options dict (kindIs "map" $options))) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- toYaml (dict "list" $found) -}}
{{- end }}

{{- define "prescale.servesKeda" -}}
{{- range (include "prescale.backends" . | fromYaml).list }}{{ if eq .type "keda" }}true{{ end }}{{ end -}}
{{- end }}
