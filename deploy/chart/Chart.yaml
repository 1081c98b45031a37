apiVersion: v2
name: prescale
description: Predictive autoscaling for GPU workloads
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.25.0-0'
