name: Commits say who made them and why
on:
  pre-commit:
    schemas: [sales]
  # CREATE TABLE AS SELECT writes its rows in version 0, which is no commit event.
  pre-create-table:
    schemas: [sales]
hooks:
  - id: metadata
    type: lua
    properties:
      args:
        owner: '^[a-z][a-z-]*$'
        ticket: '^DATA-[0-9]+$'
      script: |
        local hook, regexp = require("hook"), require("regexp")
        if not action.after.properties["io.unitycatalog.tableId"] then return end -- only managed tables commit here
        local faults = {}
        for field, pattern in pairs(args) do
          local value = action.commit.metadata[field]
          if value == nil then
            faults[#faults + 1] = field .. " is missing"
          elseif not regexp.match(pattern, value) then
            faults[#faults + 1] = field .. " must match " .. pattern
          end
        end
        if #faults > 0 then
          table.sort(faults)
          hook.fail("userMetadata: " .. table.concat(faults, "; "))
        end
