name: Tell the lineage service about every change
on: [post-commit, post-create-table, post-drop-table, post-rename-table]
hooks:
  - id: lineage
    type: webhook
    properties:
      url: https://lineage.example.com/events
      secret: "{{ ENV.SLUICE_HOOK_SIGNING_KEY }}"
      timeout: 10s
