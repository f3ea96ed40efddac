name: No column is dropped, renamed or retyped
on: pre-commit
hooks:
  - id: columns
    type: lua
    properties:
      script_path: keep-columns.lua
