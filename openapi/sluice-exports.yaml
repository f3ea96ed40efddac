---
openapi: 3.1.0
paths:
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/exports:
    get:
      tags: [Exports]
      operationId: listExports
      x-step: 2
      summary: List a table's exports
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
      responses:
        '200':
          description: The exports, by name.
          content:
            application/json:
              schema:
                type: object
                required: [exports]
                properties:
                  exports:
                    type: array
                    items: {$ref: '#/components/schemas/Export'}
        '404': {$ref: '#/components/responses/Missing'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/exports/{export}:
    put:
      tags: [Exports]
      operationId: createExport
      x-step: 1
      summary: Export a managed table
      description: |
        The export is written in the background. Repeating the request makes an export that is failing or stopped try
        again at once, and has a symlink export's manifests checked and restored. Unknown fields are refused.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/export'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [format]
              properties:
                format: {$ref: '#/components/schemas/ExportFormat'}
                location:
                  type: string
                  description: An empty folder below one of the operator's export roots. Without it, the export lies beside the table.
                version:
                  type: integer
                  format: int64
                  minimum: 0
                  description: Pins the export at this version. Without it, the export follows the table.
            example: {format: delta}
      responses:
        '200': {$ref: '#/components/responses/Export'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        '409': {$ref: '#/components/responses/ObjectNameTaken'}
        default: {$ref: '#/components/responses/Error'}
    get:
      tags: [Exports]
      operationId: getExport
      x-step: 3
      summary: See how an export stands
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/export'
      responses:
        '200': {$ref: '#/components/responses/Export'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      tags: [Exports]
      operationId: deleteExport
      x-step: 5
      summary: Delete an export
      description: Deletes the export's own files, and none of the table's files.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/export'
      responses:
        '202':
          description: The removal takes more than a few seconds, and goes on in the background.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Export'}
        '204':
          description: The export is gone.
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
  /api/sluice/v1/catalogs/{catalog}/schemas/{schema}/tables/{table}/exports/{export}/credentials:
    get:
      tags: [Exports]
      operationId: getExportCredentials
      x-step: 4
      summary: Get a read credential for an export
      description: |
        Takes the right to read the table's data. If the export and the table lie in two folders, each has an entry. Those have the
        same keys unless their stores or roles differ.
      parameters:
        - $ref: '#/components/parameters/catalog'
        - $ref: '#/components/parameters/schema'
        - $ref: '#/components/parameters/table'
        - $ref: '#/components/parameters/export'
      responses:
        '200': {$ref: '#/components/responses/DeltaCredentials'}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/MissingObject'}
        default: {$ref: '#/components/responses/Error'}
components:
  parameters:
    export:
      name: export
      in: path
      required: true
      schema: {type: string}
      example: plain
  responses:
    Export:
      description: The export as it stands.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Export'}
  schemas:
    ExportFormat:
      type: string
      enum: [delta, symlink, iceberg]
    Export:
      type: object
      required: [name, format, location, state, table-version, lag, created-by, created-time]
      properties:
        name: {type: string}
        format: {$ref: '#/components/schemas/ExportFormat'}
        location: {type: string, description: The path to give to a reader.}
        metadata-location: {type: string, description: The latest metadata file of an Iceberg export.}
        version: {type: integer, format: int64, description: The pinned version.}
        state:
          type: string
          enum: [STARTING, CURRENT, LAGGING, PINNED, FAILING, STOPPED, REMOVING]
        first-version: {type: integer, format: int64, description: The oldest version that the export holds.}
        exported-version: {type: integer, format: int64, description: The newest version that it holds. Absent until it can be read.}
        table-version: {type: integer, format: int64, description: The table's latest version.}
        lag: {type: integer, format: int64, description: The versions still to be exported.}
        files-done: {type: integer, format: int64, description: The data files that the first export has gone through so far.}
        last-error: {type: string, description: Why the last attempt failed or stopped.}
        reader:
          type: object
          description: What a reader of a Delta export must support.
          required: [min-reader-version, features]
          properties:
            min-reader-version: {type: integer, format: int32}
            features:
              type: array
              items: {type: string}
        created-by: {type: string}
        created-time: {$ref: '#/components/schemas/Time'}
