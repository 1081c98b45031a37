{{/* What one backend needs in its namespace. Takes { type, options, targets }, and marksPods if it may. */}}
{{- define "prescale.backendRules" -}}
{{- if has .type (list "hpa" "scale" "keda") }}
{{- $writes := ne .type "keda" }}
{{- range .targets }}
- { apiGroups: [{{ quote .apiGroup }}], resources: [{{ .resource }}], verbs: [get{{ if $writes }}, list, watch{{ end }}] }
- { apiGroups: [{{ quote .apiGroup }}], resources: [{{ .resource }}/scale], verbs: [get{{ if $writes }}, patch{{ end }}] }
{{- end }}
- { apiGroups: [''], resources: [pods], verbs: [list{{ if $writes }}, watch{{ end }}] }
{{- if $writes }}
- { apiGroups: [''], resources: [events], verbs: [create, patch] }
{{- end }}
{{- if and $writes .marksPods }}
- { apiGroups: [''], resources: [pods], verbs: [patch] }
{{- end }}
{{- end }}
{{- if eq .type "hpa" }}
- { apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [get, list, watch, patch] }
{{- else if eq .type "scale" }}
- { apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch] }
{{- else if eq .type "keda" }}
- { apiGroups: [keda.sh], resources: [scaledobjects], verbs: [get] }
{{- else if eq .type "knative" }}
- { apiGroups: [serving.knative.dev], resources: [services], verbs: [get] }
- { apiGroups: [serving.knative.dev], resources: [revisions], verbs: [list, patch] }
{{- else if eq .type "placeholders" }}
- { apiGroups: [''], resources: [pods], verbs: [create, delete] }
{{- else if eq .type "capacityBuffer" }}
- { apiGroups: [autoscaling.x-k8s.io], resources: [capacitybuffers], verbs: [list, watch, create, patch, delete] }
- { apiGroups: [''], resources: [podtemplates], verbs: [create, delete] }
{{- else if and (has .type (list "gke" "ack")) (not (hasKey .options "originalMinNodes")) }}
- { apiGroups: [''], resources: [configmaps], verbs: [get, create, patch, delete] }
{{- end }}
{{- end }}

{{/* A role and its binding. Takes { root, name, rules }, and a namespace unless it is for the whole cluster. */}}
{{- define "prescale.grant" -}}
{{- $kind := ternary "Role" "ClusterRole" (hasKey . "namespace") }}
{{- $metadata := pick . "name" "namespace" "annotations" | merge (dict "labels" (include "prescale.labels" .root | fromYaml)) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- toYaml $metadata | nindent 2 }}
rules:
  {{- range .rules | fromYamlArray | uniq }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- toYaml $metadata | nindent 2 }}
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ .name }} }
subjects:
  - { kind: ServiceAccount, name: {{ include "prescale.account" .root }}, namespace: {{ quote .root.Release.Namespace }} }
{{- end }}

{{/* What one backend needs in the whole cluster. Takes { type, options }. */}}
{{- define "prescale.backendClusterRules" -}}
{{- if has .type (list "capacityBuffer" "karpenter") }}
- { apiGroups: [''], resources: [nodes, pods], verbs: [list, watch] }
{{- end }}
{{- if eq .type "karpenter" }}
{{- $name := toString .options.nodePool }}
- { apiGroups: [karpenter.sh], resources: [nodepools, nodeclaims], verbs: [list, watch] }
- { apiGroups: [karpenter.sh], resources: [nodepools], verbs: [patch]{{ if not (contains "${" $name) }}, resourceNames: [{{ quote $name }}]{{ end }} }
{{- end }}
{{- end }}

{{/* What any pool needs in the whole cluster. Takes the values under rbac. */}}
{{- define "prescale.nodeRules" -}}
- { apiGroups: [''], resources: [nodes, pods], verbs: [list] }
- { apiGroups: [resource.k8s.io], resources: [deviceclasses, resourceslices, resourceclaims, resourceclaimtemplates], verbs: [list, watch] }
{{- if .drainNodes }}
- { apiGroups: [''], resources: [nodes], verbs: [patch] }
- { apiGroups: [''], resources: [pods/eviction], verbs: [create] }
{{- end }}
{{- end }}
