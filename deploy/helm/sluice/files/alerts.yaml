# A plain Prometheus rule file, for a scrape job named sluice. Backlogs are the same on every replica, hence max.
groups:
  - name: sluice
    rules:
      - alert: SluiceDown
        expr: absent(up{job="sluice"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica answers. Managed tables can be neither read nor written.
      # Replicas that are not ready get no requests to fail, and are still up. Only NaN differs from itself.
      - alert: SluiceDatabaseAway
        expr: count by (namespace) (sluice_unpublished_commits != sluice_unpublished_commits)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Replicas cannot reach the database, and serve nothing until they can.
      - alert: SluiceFailingRequests
        expr: >-
          sum by (namespace) (rate(sluice_requests_seconds_count{status=~"50[03]"}[5m]))
          / sum by (namespace) (rate(sluice_requests_seconds_count[5m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of requests fail. The log says whether the database or a store is the cause.
      - alert: SluiceOverloaded
        expr: sum by (namespace) (rate(sluice_requests_shed_total[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Requests are being shed. If the database and the hooks are fast, add replicas.
      - alert: SluiceShortOfConnections
        expr: min_over_time(agroal_awaiting_count{job="sluice"}[5m]) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Requests keep waiting for a connection. The database is slow, or the pool is too small.
      - alert: SluicePublishingStalled
        expr: max by (namespace) (sluice_tasks_lag_seconds{kind="publish"}) > 120
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Commits are not being published, and writers get 429 at the cap. /api/sluice/v1/tasks has the error.
      - alert: SluiceStorageAhead
        expr: max by (namespace) (sluice_tables_storage_ahead) > 0
        labels: {severity: critical}
        annotations:
          summary: Tables refuse writes, because their logs are ahead of the database. Call POST /api/sluice/v1/recover.
      - alert: SluiceTasksLagging
        expr: max by (namespace, kind) (sluice_tasks_lag_seconds{kind!="publish"}) > 900
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Background tasks are over 15 minutes behind. See /api/sluice/v1/tasks.
      - alert: SluiceDeadTasks
        expr: max by (namespace, kind) (sluice_tasks_dead) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Tasks were given up. Retry or delete them through /api/sluice/v1/tasks.
      - alert: SluiceExportsBroken
        expr: max by (namespace, state) (sluice_exports{state=~"FAILING|STOPPED"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Exports no longer follow their tables. Each one's status gives the reason.
      - alert: SluiceVendingFails
        expr: sum by (namespace) (rate(sluice_vending_seconds_count{outcome="failed"}[5m])) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Engines get no storage credentials. Check STS and the role's trust policy.
