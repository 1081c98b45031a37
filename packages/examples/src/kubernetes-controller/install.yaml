# The custom resource, and the rights to bind to the controller's ServiceAccount.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: modelscalers.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: ModelScaler, plural: modelscalers }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      additionalPrinterColumns:
        - { name: Desired, type: integer, jsonPath: .status.desired }
        - { name: Why, type: string, jsonPath: .status.why }
        - { name: Error, type: string, jsonPath: .status.error }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [deployment, query, capacityPerReplica, maxReplicas]
              properties:
                deployment: { type: string }
                query: { type: string }
                capacityPerReplica: { type: number }
                maxReplicas: { type: integer }
                lead: { type: string }
            status:
              type: object
              properties:
                observedGeneration: { type: integer }
                desired: { type: integer }
                why: { type: string }
                error: { type: string }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: model-scaler }
rules:
  - { apiGroups: [example.com], resources: [modelscalers], verbs: [list] }
  - { apiGroups: [example.com], resources: [modelscalers/status], verbs: [patch] }
  # What the backend `scale` needs.
  - { apiGroups: [apps], resources: [deployments], verbs: [get, list, watch] }
  - { apiGroups: [apps], resources: [deployments/scale], verbs: [get, patch] }
  - { apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list, watch] }
  - { apiGroups: [''], resources: [pods], verbs: [list, watch] }
