# Sample alerts. docs/runbook.md says what to do about each.
# Every web process reports the whole installation, so use max() across them, never sum().
groups:
  - name: oversight
    rules:
      - alert: OversightDown
        expr: absent(up{job="oversight"} == 1)
        for: 2m
        labels: {severity: page}
        annotations:
          summary: No web process can answer from the database.

      - alert: OversightNoWorkers
        expr: max(oversight_workers) == 0
        for: 2m
        labels: {severity: page}
        annotations:
          summary: No worker is running, so nothing is sent or verified.

      - alert: OversightRedisDown
        expr: min(oversight_redis_up) == 0
        for: 2m
        labels: {severity: ticket}
        annotations:
          summary: Redis does not answer, so steps are sent later and requests are not counted.

      - alert: OversightWorkOverdue
        expr: max(oversight_sweeper_lag_seconds) > 60
        for: 5m
        labels: {severity: page}
        annotations:
          summary: A run has waited over a minute for a worker.

      - alert: OversightConnectionHeld
        expr: max(oversight_pauses{kind=~"unauthorized|unreachable"}) > 0
        for: 5m
        labels: {severity: page}
        annotations:
          summary: A provider refuses Oversight's credentials, or cannot be reached.

      - alert: OversightProviderErrors
        expr: >-
          max by (connection) (oversight_provider_recent_errors) >= 5
          and max by (connection) (oversight_provider_recent_errors / oversight_provider_recent_attempts) > 0.25
        for: 5m
        labels: {severity: page}
        annotations:
          summary: "Over a quarter of the attempts on {{ $labels.connection }} go wrong."

      - alert: OversightUnusualVolume
        expr: max(oversight_pauses{kind="unusual_volume"}) > 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: An agent is asking for far more than usual.

      - alert: OversightRunStuck
        expr: max(oversight_escalations_open{kind="stuck"}) > 0
        for: 1m
        labels: {severity: ticket}
        annotations:
          summary: Oversight keeps failing on a run, and has set it aside.

      - alert: OversightUnknownOutcomes
        expr: max(oversight_steps_unknown) > 0
        for: 30m
        labels: {severity: ticket}
        annotations:
          summary: A step may or may not have happened.

      - alert: OversightApprovalsWaiting
        expr: max(oversight_approval_oldest_age_seconds) > 4 * 3600
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: A request has waited four hours for a decision.

      - alert: OversightEscalationsWaiting
        expr: max(oversight_escalation_oldest_age_seconds) > 4 * 3600
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: An escalation has been open for four hours.

      - alert: OversightStillPaused
        expr: max(oversight_pauses{kind="manual"}) > 0
        for: 2h
        labels: {severity: ticket}
        annotations:
          summary: A pause has been in force for two hours.

      - alert: OversightNotificationsFailing
        expr: >-
          max(oversight_notifications_recently_failed) > 0
          or max(oversight_notification_oldest_age_seconds) > 900
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: People may not be hearing about requests.
