---
# The body of a Delta v1 update: two requirements and eleven actions.
openapi: 3.1.0
components:
  schemas:
    UpdateDeltaTable:
      type: object
      description: |
        Each kind of requirement and of action may appear once, in any order, and `assert-table-uuid` must.
        One request may not both set and remove the same property or domain.
      required: [requirements, updates]
      properties:
        requirements:
          type: array
          minItems: 1
          items:
            oneOf:
              - $ref: '#/components/schemas/AssertTableUuid'
              - $ref: '#/components/schemas/AssertEtag'
        updates:
          type: array
          minItems: 1
          items:
            oneOf:
              - $ref: '#/components/schemas/AddCommit'
              - $ref: '#/components/schemas/SetLatestBackfilledVersion'
              - $ref: '#/components/schemas/SetProperties'
              - $ref: '#/components/schemas/RemoveProperties'
              - $ref: '#/components/schemas/SetProtocol'
              - $ref: '#/components/schemas/SetColumns'
              - $ref: '#/components/schemas/SetPartitionColumns'
              - $ref: '#/components/schemas/SetTableComment'
              - $ref: '#/components/schemas/SetDomainMetadata'
              - $ref: '#/components/schemas/RemoveDomainMetadata'
              - $ref: '#/components/schemas/UpdateMetadataSnapshotVersion'

    AssertTableUuid:
      type: object
      description: Guards against another table having taken the name.
      required: [type, uuid]
      properties:
        type: {type: string, const: assert-table-uuid}
        uuid: {$ref: '#/components/schemas/Id'}
    AssertEtag:
      type: object
      description: Guards against a change of metadata since the load that gave this etag.
      required: [type, etag]
      properties:
        type: {type: string, const: assert-etag}
        etag: {type: string}

    AddCommit:
      type: object
      description: Asks for the next version of a managed table.
      required: [action, commit]
      properties:
        action: {type: string, const: add-commit}
        commit: {$ref: '#/components/schemas/Commit'}
        uniform: {$ref: '#/components/schemas/Uniform'}
    SetLatestBackfilledVersion:
      type: object
      description: Reports that this version and all before it are published in `_delta_log`. A stale report changes nothing.
      required: [action, latest-published-version]
      properties:
        action: {type: string, const: set-latest-backfilled-version}
        latest-published-version: {type: integer, format: int64, minimum: 0}
    SetProperties:
      type: object
      description: Adds or overwrites these keys, and keeps the rest. Read-only keys are refused.
      required: [action, updates]
      properties:
        action: {type: string, const: set-properties}
        updates: {$ref: '#/components/schemas/Properties'}
    RemoveProperties:
      type: object
      description: A key that is not set is passed over. Read-only keys are refused.
      required: [action, removals]
      properties:
        action: {type: string, const: remove-properties}
        removals: {$ref: '#/components/schemas/Strings'}
    SetProtocol:
      type: object
      description: Replaces the whole protocol, so a feature that is left out is dropped.
      required: [action, protocol]
      properties:
        action: {type: string, const: set-protocol}
        protocol: {$ref: '#/components/schemas/Protocol'}
    SetColumns:
      type: object
      description: Replaces all the columns.
      required: [action, columns]
      properties:
        action: {type: string, const: set-columns}
        columns: {$ref: '#/components/schemas/StructType'}
    SetPartitionColumns:
      type: object
      description: Names top-level columns by their logical names. An empty list ends partitioning.
      required: [action, partition-columns]
      properties:
        action: {type: string, const: set-partition-columns}
        partition-columns: {$ref: '#/components/schemas/Strings'}
    SetTableComment:
      type: object
      description: Null clears the comment.
      required: [action]
      properties:
        action: {type: string, const: set-table-comment}
        comment: {type: [string, 'null']}
    SetDomainMetadata:
      type: object
      description: Overwrites these domains, and keeps the rest.
      required: [action, updates]
      properties:
        action: {type: string, const: set-domain-metadata}
        updates: {$ref: '#/components/schemas/DomainMetadata'}
    RemoveDomainMetadata:
      type: object
      description: A domain that is not set is passed over.
      required: [action, domains]
      properties:
        action: {type: string, const: remove-domain-metadata}
        domains: {$ref: '#/components/schemas/Strings'}
    UpdateMetadataSnapshotVersion:
      type: object
      description: Records which version of an external table's log the stored metadata describes.
      required: [action, last-commit-version, last-commit-timestamp-ms]
      properties:
        action: {type: string, const: update-metadata-snapshot-version}
        last-commit-version: {type: integer, format: int64, minimum: 0}
        last-commit-timestamp-ms: {$ref: '#/components/schemas/Time'}
