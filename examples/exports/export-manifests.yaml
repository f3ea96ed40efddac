name: Every new table of the schema lake gets symlink manifests
on:
  post-create-table:
    schemas: [lake]
hooks:
  - id: export
    type: lua
    properties:
      args:
        root: s3://lake/exports
      script: |
        local exporter = require("catalogexport/symlink_exporter")
        if action.after.properties["io.unitycatalog.tableId"] then -- only managed tables have it
          print(exporter.export({ location = args.root .. "/" .. action.table_id }).location)
        end
