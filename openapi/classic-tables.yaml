---
openapi: 3.1.0
paths:
  /api/2.1/unity-catalog/tables:
    post:
      tags: [Tables]
      operationId: createClassicTable
      x-step: 1
      summary: Create a table or a view
      description: |
        | `table_type` | Needs |
        |---|---|
        | `MANAGED`, made by the server | The format `DELTA`, columns, and no location |
        | `MANAGED`, staged by the client | The format `DELTA`; a staging table's location, with version 0 written there; the protocol among the properties, as `delta.feature.*` |
        | `EXTERNAL` | A format and a location. A Delta table takes its columns from its log, so they may be left out |
        | `VIEW`, `METRIC_VIEW` | `view_definition` |
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CreateTable'}
            example:
              catalog_name: unity
              schema_name: default
              name: clicks
              table_type: EXTERNAL
              data_source_format: PARQUET
              storage_location: file:///tmp/sluice-examples/clicks
              columns:
                - name: url
                  position: 0
                  type_name: STRING
                  type_text: string
                  type_json: '{"name":"url","type":"string","nullable":true,"metadata":{}}'
                  nullable: true
      responses:
        '200':
          description: The new table.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Table'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingSchema'}
        '409': {$ref: '#/components/responses/ClassicNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}
    get:
      tags: [Tables]
      operationId: listTables
      x-step: 2
      summary: List a schema's tables
      parameters:
        - name: catalog_name
          in: query
          required: true
          schema: {type: string}
          example: unity
        - name: schema_name
          in: query
          required: true
          schema: {type: string}
          example: default
        - name: omit_columns
          in: query
          description: Leaves out each table's `columns`.
          schema: {type: boolean, default: false}
        - name: omit_properties
          in: query
          description: Leaves out each table's `properties`.
          schema: {type: boolean, default: false}
        - $ref: '#/components/parameters/max_results'
        - $ref: '#/components/parameters/page_token'
      responses:
        '200':
          description: Tables in the order of their names.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TablePage'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingSchema'}
        default: {$ref: '#/components/responses/ClassicError'}

  /api/2.1/unity-catalog/staging-tables:
    post:
      tags: [Tables]
      operationId: createClassicStagingTable
      x-step: 6
      summary: Reserve an id and a location for a managed table
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [catalog_name, schema_name, name]
              properties:
                catalog_name: {type: string}
                schema_name: {type: string}
                name: {$ref: '#/components/schemas/Name'}
            example: {catalog_name: unity, schema_name: default, name: invoices}
      responses:
        '200':
          description: Where to write version 0. The name stays free until the table is created.
          content:
            application/json:
              schema:
                type: object
                required: [id, catalog_name, schema_name, name, staging_location]
                properties:
                  id: {$ref: '#/components/schemas/Id'}
                  catalog_name: {$ref: '#/components/schemas/Name'}
                  schema_name: {$ref: '#/components/schemas/Name'}
                  name: {$ref: '#/components/schemas/Name'}
                  staging_location: {$ref: '#/components/schemas/Location'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissingSchema'}
        '409': {$ref: '#/components/responses/ClassicNameTaken'}
        default: {$ref: '#/components/responses/ClassicError'}

  /api/2.1/unity-catalog/tables/{full_name}:
    get:
      tags: [Tables]
      operationId: getClassicTable
      x-step: 3
      summary: Get a table
      parameters:
        - name: full_name
          in: path
          required: true
          description: Catalog, schema and table, joined by dots.
          schema: {type: string}
          example: unity.default.clicks
      responses:
        '200':
          description: The table.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Table'}
        '404': {$ref: '#/components/responses/ClassicMissing'}
        default: {$ref: '#/components/responses/ClassicError'}
    patch:
      tags: [Tables]
      operationId: updateClassicTable
      x-step: 4
      summary: Give a table another owner
      parameters:
        - name: full_name
          in: path
          required: true
          description: Catalog, schema and table, joined by dots.
          schema: {type: string}
          example: unity.default.clicks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [owner]
              properties:
                owner: {$ref: '#/components/schemas/Grantee'}
            example: {owner: admin}
      responses:
        '200':
          description: The new owner.
          content:
            application/json:
              schema:
                type: object
                required: [owner]
                properties:
                  owner: {$ref: '#/components/schemas/Grantee'}
                  warnings: {$ref: '#/components/schemas/GranteeWarnings'}
        '400': {$ref: '#/components/responses/ClassicInvalid'}
        '404': {$ref: '#/components/responses/ClassicMissing'}
        default: {$ref: '#/components/responses/ClassicError'}
    delete:
      tags: [Tables]
      operationId: deleteClassicTable
      x-step: 5
      summary: Delete a table
      description: The name is free at once. An external table's files are left alone.
      parameters:
        - name: full_name
          in: path
          required: true
          description: Catalog, schema and table, joined by dots.
          schema: {type: string}
          example: unity.default.clicks
      responses:
        '200': {$ref: '#/components/responses/ClassicDeleted'}
        '404': {$ref: '#/components/responses/ClassicMissing'}
        default: {$ref: '#/components/responses/ClassicError'}

components:
  schemas:
    CreateTable:
      type: object
      required: [catalog_name, schema_name, name, table_type]
      properties:
        catalog_name: {type: string}
        schema_name: {type: string}
        name: {$ref: '#/components/schemas/Name'}
        table_type: {$ref: '#/components/schemas/ClassicTableType'}
        data_source_format: {$ref: '#/components/schemas/DataSourceFormat'}
        storage_location: {$ref: '#/components/schemas/Location'}
        columns:
          type: array
          items: {$ref: '#/components/schemas/Column'}
        comment: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
        view_definition: {type: string, description: 'The text of a view: SQL, or YAML for a metric view.'}
        view_dependencies: {$ref: '#/components/schemas/ViewDependencies'}
    Table:
      type: object
      required: [table_id, catalog_name, schema_name, name, table_type, created_at, updated_at]
      properties:
        table_id: {$ref: '#/components/schemas/Id'}
        catalog_name: {$ref: '#/components/schemas/Name'}
        schema_name: {$ref: '#/components/schemas/Name'}
        name: {$ref: '#/components/schemas/Name'}
        full_name: {type: string}
        table_type: {$ref: '#/components/schemas/ClassicTableType'}
        data_source_format: {$ref: '#/components/schemas/DataSourceFormat'}
        storage_location: {$ref: '#/components/schemas/Location'}
        columns:
          type: array
          items: {$ref: '#/components/schemas/Column'}
        comment: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
        owner: {type: string}
        created_at: {$ref: '#/components/schemas/Time'}
        created_by: {type: string}
        updated_at: {$ref: '#/components/schemas/Time'}
        updated_by: {type: string}
        view_definition: {type: string, description: 'The text of a view: SQL, or YAML for a metric view.'}
        view_dependencies: {$ref: '#/components/schemas/ViewDependencies'}
    ClassicTableType:
      type: string
      enum: [MANAGED, EXTERNAL, VIEW, METRIC_VIEW]
    ViewDependencies:
      type: object
      properties:
        dependencies:
          type: array
          items:
            type: object
            description: Either a table or a function. Its name is not looked up.
            properties:
              table:
                type: object
                required: [table_full_name]
                properties:
                  table_full_name: {type: string}
              function:
                type: object
                required: [function_full_name]
                properties:
                  function_full_name: {type: string}
    TablePage:
      type: object
      required: [tables]
      properties:
        tables:
          type: array
          items: {$ref: '#/components/schemas/Table'}
        next_page_token: {$ref: '#/components/schemas/NextPageToken'}
    DataSourceFormat:
      type: string
      enum: [DELTA, PARQUET, ORC, AVRO, CSV, JSON, TEXT]
    Column:
      type: object
      description: A request needs `type_json` or `type_text`. A reply has both, and `type_name`.
      required: [name]
      properties:
        name: {type: string}
        position: {type: integer, format: int32, description: Counted from 0.}
        type_json: {type: string, description: 'The whole field as the Delta log spells it, in a string.'}
        type_text: {type: string, description: 'The type as Spark SQL spells it, such as `bigint` or `array<string>`.'}
        type_name: {type: string, description: 'The kind of type, such as `LONG` or `ARRAY`.'}
        type_precision: {type: integer, format: int32}
        type_scale: {type: integer, format: int32}
        type_interval_type: {type: string}
        nullable: {type: boolean}
        comment: {type: string}
        partition_index: {type: integer, format: int32, description: 'Its place among the partition columns, if it is one.'}
