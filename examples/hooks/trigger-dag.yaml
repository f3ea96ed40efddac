name: Rebuild the reports when orders change
on:
  post-commit:
    tables: [orders]
  post-create-table:
    tables: [orders]
hooks:
  - id: reports
    type: airflow
    properties:
      url: https://airflow.example.com
      dag_id: rebuild_reports
      username: sluice
      password: "{{ ENV.SLUICE_HOOK_AIRFLOW_PASSWORD }}"
      dag_conf:
        region: emea
      wait_for_dag: true
      timeout: 30m
