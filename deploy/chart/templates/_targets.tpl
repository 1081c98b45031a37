{{/* The resource of a { kind, apiVersion }, as an item of a list. Its plural is guessed as kubectl guesses it. */}}
{{- define "prescale.resource" -}}
{{- $builtIn := dict "Deployment" "apps/v1" "StatefulSet" "apps/v1" "ReplicaSet" "apps/v1" "ReplicationController" "v1" }}
{{- $apiVersion := .apiVersion | default (get $builtIn .kind) | required (printf "The kind %s needs an apiVersion" .kind) }}
{{- $plural := regexReplaceAll "([^aeiou])y$" (regexReplaceAll "(s|x|ch|sh)$" (lower .kind) "${1}e") "${1}ie" }}
- { apiGroup: {{ regexReplaceAll "/?[^/]*$" $apiVersion "" | quote }}, resource: {{ $plural }}s }
{{- end }}

{{/* What a backend may scale: the listed targets, and the kind that it names. Takes { type, options, listed }. */}}
{{- define "prescale.targets" -}}
{{ toYaml .listed }}
{{- if and (eq .type "scale") .options.kind (not (contains "${" (print .options.kind .options.apiVersion))) }}
{{- include "prescale.resource" .options }}
{{- end }}
{{- end }}
