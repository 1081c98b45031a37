apiVersion: v1
kind: Service
metadata:
  {{- include "prescale.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "prescale.selector" . | nindent 4 }}
  ports:
    - { name: http, port: 9464, targetPort: http }
    {{- if include "prescale.servesKeda" . }}
    - { name: grpc, port: 9090, targetPort: grpc, appProtocol: grpc }
    {{- end }}
