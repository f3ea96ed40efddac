# For promtool: half an hour in which no alert may fire, then half an hour of trouble.
rule_files: [../../../../deploy/helm/sluice/files/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="sluice",pod="a"}', values: 1x29 0x30}
      - {series: 'up{job="sluice",pod="b"}', values: 0x60}
      - {series: 'sluice_requests_seconds_count{status="200"}', values: 0+100x60}
      - {series: 'sluice_requests_seconds_count{status="409"}', values: 0+100x60}
      - {series: 'sluice_requests_seconds_count{status="503"}', values: 0+1x29 30+50x30}
      - {series: 'sluice_unpublished_commits', values: NaN 3x28 NaN+0x30}
      - {series: 'sluice_requests_shed_total', values: 0x9 5x19 6+5x30}
      - {series: 'agroal_awaiting_count{job="sluice"}', values: 0x26 9 9 9 9x30}
      - {series: 'sluice_tasks_lag_seconds{kind="publish"}', values: 1x29 60+60x30}
      - {series: 'sluice_tasks_lag_seconds{kind="purge"}', values: 60x29 900+60x30}
      - {series: 'sluice_tables_storage_ahead', values: NaN 0x28 1x30}
      - {series: 'sluice_tasks_dead{kind="purge"}', values: 0x29 1x30}
      - {series: 'sluice_exports{state="CURRENT"}', values: 3x60}
      - {series: 'sluice_exports{state="STOPPED"}', values: 0x29 1x30}
      - {series: 'sluice_vending_seconds_count{outcome="refused"}', values: 0+5x60}
      - {series: 'sluice_vending_seconds_count{outcome="failed"}', values: 0x29 1+5x30}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[29m])
        eval_time: 29m
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 59m
        exp_samples:
          - {labels: '{alertname="SluiceDown"}', value: 1}
          - {labels: '{alertname="SluiceDatabaseAway"}', value: 1}
          - {labels: '{alertname="SluiceFailingRequests"}', value: 1}
          - {labels: '{alertname="SluiceOverloaded"}', value: 1}
          - {labels: '{alertname="SluiceShortOfConnections"}', value: 1}
          - {labels: '{alertname="SluicePublishingStalled"}', value: 1}
          - {labels: '{alertname="SluiceStorageAhead"}', value: 1}
          - {labels: '{alertname="SluiceTasksLagging"}', value: 1}
          - {labels: '{alertname="SluiceDeadTasks"}', value: 1}
          - {labels: '{alertname="SluiceExportsBroken"}', value: 1}
          - {labels: '{alertname="SluiceVendingFails"}', value: 1}
