# They expect the job to be called prescale, and tell installations apart by the label namespace.
groups:
  - name: prescale
    rules:
      - alert: PrescaleDown
        expr: absent(up{job="prescale"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No copy of prescale is running'
          runbook_url: docs/runbook.md#prescaledown

      - alert: PrescaleWorkloadUnowned
        expr: max by (namespace, workload) (prescale_owned) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'No copy runs {{ $labels.workload }}'
          runbook_url: docs/runbook.md#prescaleworkloadunowned

      - alert: PrescaleTicksStalled
        expr: max by (namespace, workload) (time() - prescale_last_tick_timestamp_seconds > 3 * prescale_interval_seconds + 120)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.workload }} has stopped deciding'
          runbook_url: docs/runbook.md#prescaleticksstalled

      - alert: PrescaleCannotScale
        expr: max by (namespace, workload) (increase(prescale_failures_total{code=~"(backend|write|survey|tick)-failed"}[15m])) > 2
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'The backend of {{ $labels.workload }} cannot be read or written'
          runbook_url: docs/runbook.md#prescalecannotscale

      - alert: PrescaleDemandMissing
        expr: max by (namespace, workload) (prescale_demand_missing) == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'The demand of {{ $labels.workload }} is unknown'
          runbook_url: docs/runbook.md#prescaledemandmissing

      - alert: PrescaleShortfall
        expr: max by (namespace, workload) (prescale_shortfall_replicas) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Capacity that {{ $labels.workload }} ordered is not coming'
          runbook_url: docs/runbook.md#prescaleshortfall

      - alert: PrescaleAtLimit
        expr: |
          max by (namespace, workload, limit) (prescale_binding_limit{limit=~"maxReplicas|maxNodes|backend-max|budget:.+"})
          and on (namespace, workload) prescale_wanted_replicas > prescale_desired_replicas
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.workload }} needs more than {{ $labels.limit }} allows'
          runbook_url: docs/runbook.md#prescaleatlimit

      - alert: PrescaleGoalMissed
        expr: |
          # Not by cause, as a change of that would start the wait again.
          max by (namespace, workload) (prescale_goal_missed)
          and on (namespace, workload) prescale_mode{mode="active"} == 1
        for: 2h
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.workload }} keeps missing its goal'
          runbook_url: docs/runbook.md#prescalegoalmissed

      - alert: PrescaleOverruled
        expr: |
          # The second part is for the first event, with which its series begins.
          max by (namespace, workload) (
            increase(prescale_warnings_total{code=~"hpa-floor-reverted|replicas-overwritten|keda-not-following"}[30m]) > 0
            or prescale_warnings_total{code=~"hpa-floor-reverted|replicas-overwritten|keda-not-following"}
            unless prescale_warnings_total offset 30m
          )
        labels: { severity: warning }
        annotations:
          summary: 'Something undoes or ignores the count of {{ $labels.workload }}'
          runbook_url: docs/runbook.md#prescaleoverruled

      - alert: PrescaleStateNotSaved
        expr: max by (namespace, workload) (increase(prescale_failures_total{code=~"(save|restore)-failed"}[30m])) > 1.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'The snapshots of {{ $labels.workload }} fail'
          runbook_url: docs/runbook.md#prescalestatenotsaved

      - alert: PrescaleControllerFailing
        expr: max by (namespace) (increase(prescale_controller_failures_total[15m])) > 0
        for: 20m
        labels: { severity: warning }
        annotations:
          summary: 'prescale keeps failing outside any one workload'
          runbook_url: docs/runbook.md#prescalecontrollerfailing

      - alert: PrescaleConfigNotInForce
        expr: max by (namespace) (prescale_config_last_reload_successful == 0 or prescale_config_restart_required == 1)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'prescale does not run what its file says'
          runbook_url: docs/runbook.md#prescaleconfignotinforce

      - alert: PrescaleForecastUnused
        expr: max by (namespace, workload) (prescale_forecast_fallback{reason=~"failed|inaccurate"}) == 1
        for: 2h
        labels: { severity: info }
        annotations:
          summary: 'The forecast of {{ $labels.workload }} is not trusted'
          runbook_url: docs/runbook.md#prescaleforecastunused

      - alert: PrescaleLeadTooShort
        expr: max by (namespace, workload) (prescale_measured_lead_seconds > 1.25 * prescale_lead_seconds)
        for: 1h
        labels: { severity: info }
        annotations:
          summary: '{{ $labels.workload }} takes longer to start than its lead'
          runbook_url: docs/runbook.md#prescaleleadtooshort

      - alert: PrescaleLeftPaused
        expr: max by (namespace, workload) (prescale_mode{mode="paused"}) == 1
        for: 4h
        labels: { severity: info }
        annotations:
          summary: '{{ $labels.workload }} has been paused for hours'
          runbook_url: docs/runbook.md#prescaleleftpaused
