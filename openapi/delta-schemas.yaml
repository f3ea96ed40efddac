---
# The bodies of Delta v1, but for those of an update, which are in delta-updates.yaml.
openapi: 3.1.0
components:
  schemas:
    DeltaConfig:
      type: object
      required: [protocol-version, endpoints]
      properties:
        protocol-version: {type: string}
        endpoints:
          type: array
          description: Each is a method and a path below `/api/2.1/unity-catalog/delta`.
          items: {type: string}

    StagingTable:
      type: object
      required: [table-id, table-type, location, storage-credentials, required-protocol, required-properties]
      properties:
        table-id: {$ref: '#/components/schemas/Id'}
        table-type: {type: string, const: MANAGED}
        location: {$ref: '#/components/schemas/Location'}
        storage-credentials: {$ref: '#/components/schemas/VendedCredentials'}
        required-protocol: {$ref: '#/components/schemas/Protocol'}
        required-properties: {$ref: '#/components/schemas/AdvertisedProperties'}
        suggested-protocol:
          type: object
          required: [reader-features, writer-features]
          properties:
            reader-features: {$ref: '#/components/schemas/Strings'}
            writer-features: {$ref: '#/components/schemas/Strings'}
        suggested-properties: {$ref: '#/components/schemas/AdvertisedProperties'}
    AdvertisedProperties:
      type: object
      description: Where the value is null, the writer chooses it.
      additionalProperties:
        type: [string, 'null']

    CreateDeltaTable:
      type: object
      required: [name, table-type, location, columns, protocol, properties, last-commit-timestamp-ms]
      properties:
        name: {$ref: '#/components/schemas/Name'}
        table-type: {$ref: '#/components/schemas/TableType'}
        location: {$ref: '#/components/schemas/Location'}
        comment: {type: string}
        columns: {$ref: '#/components/schemas/StructType'}
        partition-columns: {$ref: '#/components/schemas/Strings'}
        protocol: {$ref: '#/components/schemas/Protocol'}
        properties: {$ref: '#/components/schemas/Properties'}
        domain-metadata: {$ref: '#/components/schemas/DomainMetadata'}
        last-commit-timestamp-ms: {type: integer, format: int64, description: The timestamp of version 0.}
        uniform: {$ref: '#/components/schemas/Uniform'}
    TableType:
      type: string
      description: Sluice places a managed table and orders its commits. Of an external table it only keeps a description.
      enum: [MANAGED, EXTERNAL]

    DeltaTable:
      type: object
      required: [metadata]
      properties:
        metadata: {$ref: '#/components/schemas/DeltaTableMetadata'}
        latest-table-version: {type: integer, format: int64, minimum: 0, description: Managed tables only.}
        commits:
          type: array
          description: Every ratified commit that is not known to be published, newest first. Managed tables only.
          items: {$ref: '#/components/schemas/Commit'}
        uniform: {$ref: '#/components/schemas/Uniform'}
        allowed-maintenance-operations:
          type: array
          description: The upkeep that a client may run on the table at present.
          items:
            type: string
            enum: [DATA_REORGANIZATION, DATA_CLEANUP, METADATA_CLEANUP]
    DeltaTableMetadata:
      type: object
      required: [etag, table-type, table-uuid, location, created-time, updated-time, columns, partition-columns, properties]
      properties:
        etag: {type: string, description: 'Moves with the metadata and the name, and stays put on a commit of data alone.'}
        table-type: {$ref: '#/components/schemas/TableType'}
        table-uuid: {$ref: '#/components/schemas/Id'}
        location: {$ref: '#/components/schemas/Location'}
        created-time: {$ref: '#/components/schemas/Time'}
        updated-time: {$ref: '#/components/schemas/Time'}
        comment: {type: string}
        columns: {$ref: '#/components/schemas/StructType'}
        partition-columns: {$ref: '#/components/schemas/Strings'}
        properties:
          type: object
          description: The stored properties, and read-only ones that mirror the protocol, the domain metadata and the two fields below.
          additionalProperties: {type: string}
        last-commit-version: {type: integer, format: int64, description: The newest version that changed the metadata.}
        last-commit-timestamp-ms: {type: integer, format: int64, description: That version's timestamp.}

    Commit:
      type: object
      description: A file in `_delta_log/_staged_commits/` under the table's location.
      required: [version, timestamp, file-name, file-size, file-modification-timestamp]
      properties:
        version: {type: integer, format: int64, minimum: 1}
        timestamp: {type: integer, format: int64, minimum: 1, description: The file's `inCommitTimestamp`.}
        file-name: {type: string, description: 'The version in 20 digits, a UUID and `json`, joined by dots.'}
        file-size: {type: integer, format: int64, minimum: 1, description: In bytes.}
        file-modification-timestamp: {$ref: '#/components/schemas/Time'}
    Protocol:
      type: object
      required: [min-reader-version, min-writer-version]
      properties:
        min-reader-version: {type: integer, format: int32, minimum: 1}
        min-writer-version: {type: integer, format: int32, minimum: 1}
        reader-features: {$ref: '#/components/schemas/Strings'}
        writer-features: {$ref: '#/components/schemas/Strings'}
    DomainMetadata:
      type: object
      description: Configuration by domain. Domains other than these two are stored unread.
      additionalProperties: true
      properties:
        delta.clustering:
          type: object
          required: [clusteringColumns]
          properties:
            clusteringColumns:
              type: array
              description: One path of field names for each column; physical names under column mapping.
              items: {$ref: '#/components/schemas/Strings'}
        delta.rowTracking:
          type: object
          required: [rowIdHighWaterMark]
          properties:
            rowIdHighWaterMark: {type: integer, format: int64}
    Uniform:
      type: object
      description: |
        The table's newest Iceberg metadata. A create or a commit carries it exactly when
        `delta.universalFormat.enabledFormats` then includes `iceberg`.
      required: [iceberg]
      properties:
        iceberg:
          type: object
          required: [metadata-location, converted-delta-version, converted-delta-timestamp]
          properties:
            metadata-location: {type: string, description: A file under the table's location.}
            converted-delta-version: {type: integer, format: int64, minimum: 0}
            converted-delta-timestamp: {$ref: '#/components/schemas/Time'}
            base-converted-delta-version:
              type: integer
              format: int64
              description: If given, it must equal the stored `converted-delta-version`.

    DataType:
      oneOf:
        - type: string
          description: A type without parts, such as `long`, `variant`, `decimal(12,2)` or `varchar(40)`.
        - $ref: '#/components/schemas/StructType'
        - $ref: '#/components/schemas/ArrayType'
        - $ref: '#/components/schemas/MapType'
    StructType:
      type: object
      required: [type, fields]
      additionalProperties: true
      properties:
        type: {type: string, const: struct}
        fields:
          type: array
          description: Names must differ by more than letter case.
          items: {$ref: '#/components/schemas/StructField'}
    StructField:
      type: object
      required: [name, type, nullable, metadata]
      additionalProperties: true
      properties:
        name: {type: string}
        type: {$ref: '#/components/schemas/DataType'}
        nullable: {type: boolean}
        metadata: {type: object, description: Any JSON values. They come back as they were sent.}
    ArrayType:
      type: object
      required: [type, element-type, contains-null]
      additionalProperties: true
      properties:
        type: {type: string, const: array}
        element-type: {$ref: '#/components/schemas/DataType'}
        contains-null: {type: boolean}
    MapType:
      type: object
      required: [type, key-type, value-type, value-contains-null]
      additionalProperties: true
      properties:
        type: {type: string, const: map}
        key-type: {$ref: '#/components/schemas/DataType'}
        value-type: {$ref: '#/components/schemas/DataType'}
        value-contains-null: {type: boolean}

    StorageOperation:
      type: string
      enum: [READ, READ_WRITE]
    VendedCredentials:
      type: array
      items:
        type: object
        required: [prefix, operation, expiration-time-ms, config]
        properties:
          prefix: {type: string, pattern: '/$', description: The credential covers what lies under this.}
          operation: {$ref: '#/components/schemas/StorageOperation'}
          expiration-time-ms: {$ref: '#/components/schemas/Time'}
          config:
            type: object
            description: |
              On S3, `s3.access-key-id`, `s3.secret-access-key` and `s3.session-token`. On Azure, `azure.sas-token`.
              On Google Cloud, `gcs.oauth-token`. Empty for local files, and in a store without STS.
            additionalProperties: {type: string}

    Count:
      type: integer
      format: int64
      minimum: 0
    Counts:
      type: array
      items: {$ref: '#/components/schemas/Count'}
    MetricsReport:
      type: object
      additionalProperties: true
      properties:
        commit-report:
          type: object
          additionalProperties: true
          properties:
            num-files-added: {$ref: '#/components/schemas/Count'}
            num-bytes-added: {$ref: '#/components/schemas/Count'}
            num-files-removed: {$ref: '#/components/schemas/Count'}
            num-bytes-removed: {$ref: '#/components/schemas/Count'}
            num-rows-inserted: {$ref: '#/components/schemas/Count'}
            num-rows-removed: {$ref: '#/components/schemas/Count'}
            num-rows-updated: {$ref: '#/components/schemas/Count'}
            file-size-histogram:
              type: object
              description: Three lists of one length, an entry for each bin. The boundaries start at 0 and rise.
              required: [sorted-bin-boundaries, file-counts, total-bytes]
              additionalProperties: true
              properties:
                sorted-bin-boundaries: {$ref: '#/components/schemas/Counts'}
                file-counts: {$ref: '#/components/schemas/Counts'}
                total-bytes: {$ref: '#/components/schemas/Counts'}
                commit-version: {$ref: '#/components/schemas/Count'}
