name: Every new table of the schema lake gets a plain Delta log
on:
  post-create-table:
    schemas: [lake]
hooks:
  - id: export
    type: lua
    properties:
      script: |
        local exporter = require("catalogexport/delta_exporter")
        if action.after.properties["io.unitycatalog.tableId"] then -- only managed tables have it
          print(exporter.export().location)
        end
