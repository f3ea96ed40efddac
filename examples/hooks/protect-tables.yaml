name: Ledgers are never dropped
on:
  pre-drop-table:
    tables: [ledger*]
  # A rename would take a table out of reach of the filter.
  pre-rename-table:
    tables: [ledger*]
hooks:
  - id: protect
    type: lua
    properties:
      script: require("hook").fail(action.before.name .. " is protected")
